"""The kinds of loss. Records store these names, so they are for ever."""

from typing import Literal, get_args

Kind = Literal["provable_mine", "needless_guess", "poor_guess", "bad_luck", "unjudged"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MISTAKES: tuple[Kind, ...] = ("provable_mine", "needless_guess", "poor_guess")
