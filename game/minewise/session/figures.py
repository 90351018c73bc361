"""A game's speed figures, as the community defines them. A figure that the replay lacks is None."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from minewise.engine.bbbv import islands, needed_reveals
from minewise.engine.game import COVERED, EIGHT, FLAG, MINE, ZERO, Game, Step
from minewise.session.replay import Replay


@dataclass(frozen=True)
class Figures:
    time_ms: int
    won: bool
    bbbv: int
    bbbv_done: int
    cleared: int  # The player cleared this much 3BV, not counting any that was open at the start.
    openings: int
    islands: int
    no_flag: bool
    effective: int  # This many clicks opened something, or flagged a mine for the first time.
    left: int | None = None
    right: int | None = None
    chords: int | None = None

    @property
    def clicks(self) -> int | None:
        return None if self.left is None else self.left + (self.right or 0) + (self.chords or 0)

    @property
    def wasted(self) -> int | None:
        return None if self.clicks is None else self.clicks - self.effective

    @property
    def efficiency(self) -> float | None:
        return self.cleared / self.clicks if self.clicks else None

    @property
    def speed(self) -> float | None:
        """The 3BV cleared per second."""
        return self.cleared * 1000 / self.time_ms if self.time_ms else None

    @property
    def estimated_ms(self) -> int | None:
        """What the whole board would have taken at this pace."""
        to_clear = self.bbbv - self.bbbv_done + self.cleared
        return round(self.time_ms * to_clear / self.cleared) if self.cleared and self.time_ms else None


def figures_of(replay: Replay, played: Game | None = None) -> Figures:
    """Work out a replay's figures. Pass the `played` game if it is at hand, to save playing it again."""
    # Quick Flags is one step of a game, but several moves of its replay.
    game = played if played and played.moves_made == len(replay.moves) else replay.played()
    steps = game.history
    needed = needed_reveals(game.under, game.rows, game.cols)
    done = sum(ZERO <= game.cells[index] <= EIGHT for index in needed)
    given = "".join(replay.opened or ())
    first = _first_counted(replay, steps)
    buttons = Counter(press.button for press in replay.presses[first:])
    hand = replay.hand
    return Figures(
        time_ms=replay.time_ms,
        won=game.status == "won",
        bbbv=len(needed),
        bbbv_done=done,
        cleared=done - (sum(given[index].isdigit() for index in needed) if given else 0),
        openings=sum(game.under[index] == ZERO for index in needed),
        islands=islands(game.under, game.rows, game.cols),
        no_flag=not any(step.after[0] == FLAG for step in steps),
        effective=sum(effective_presses(replay, game.under, steps)[first:]),
        left=buttons["left"] if hand else None,
        right=buttons["right"] if hand else None,
        chords=buttons["chord"] if hand else None,
    )


def _first_counted(replay: Replay, steps: Sequence[Step]) -> int:
    """Find the first press that counts, skipping flags that were all lifted before the first reveal."""
    first = marks = made = 0
    for count, press in enumerate(replay.presses, 1):
        if press.moves and (press.button != "right" or replay.opened):
            break
        if press.moves:
            marks += (steps[made].before[0] == COVERED) - (steps[made].after[0] == COVERED)
            made += 1
        if made and not marks:
            first = count
    return first


def effective_presses(replay: Replay, under: bytes, steps: Sequence[Step]) -> list[bool]:
    """Say for each press whether it helped. A wrong flag does not, nor does lifting or resetting a flag."""
    flagged: set[int] = set()
    helped, rest = [], iter(steps)
    for press in replay.presses:
        made = list(islice(rest, press.moves))
        if made and press.button == "right":
            index = made[0].indexes[0]
            helped.append(made[0].after[0] == FLAG and under[index] == MINE and index not in flagged)
            flagged.add(index)
        else:
            helped.append(bool(made))
    return helped
