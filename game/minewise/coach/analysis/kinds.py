"""The kinds of loss. Records store these names, so they must never change."""

from typing import Literal, get_args

VerdictKind = Literal["provable_mine", "needless_guess", "poor_guess", "bad_luck", "unjudged"]
KINDS: tuple[VerdictKind, ...] = get_args(VerdictKind)
MISTAKES: tuple[VerdictKind, ...] = ("provable_mine", "needless_guess", "poor_guess")
