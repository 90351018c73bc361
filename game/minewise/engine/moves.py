"""A move has one format, in undo, saves, replays and lessons alike."""

from typing import Literal, NamedTuple, get_args

from minewise.engine.grid import Square

# `cycle` is flagging with Marks on, `sweep` is Open Remaining, and `quick` is Quick Flags on a number.
# Options pick the kind, so a move means the same whatever the options are when it is played back.
Kind = Literal["reveal", "flag", "cycle", "chord", "sweep", "quick"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Move(NamedTuple):
    kind: Kind
    row: int
    col: int

    @property
    def square(self) -> Square:
        return self.row, self.col

    @property
    def flagging(self) -> bool:
        """Whether the move only sets or lifts marks, and opens nothing."""
        return self.kind in ("flag", "cycle", "quick")
