"""Time that the hand lost: clicks that did nothing, needless flags, long trips, and clicks for one chord."""

from collections.abc import Sequence
from math import dist

from minewise.coach.analysis.speed.findings import (
    DEAD_CLICKS,
    LONG_TRIPS,
    MANY_CLICKS,
    NEEDLESS_FLAGS,
    Finding,
)
from minewise.coach.analysis.speed.hesitations import NEAR
from minewise.coach.analysis.speed.rhythm import Rhythm, Stroke
from minewise.coach.analysis.speed.sight import Sight
from minewise.engine.game import EIGHT, FLAG, MINE, ZERO

FAR = 6.0  # A pointer movement of this many squares counts as a trip.
_SOON = 12  # Clicks within this many moves are one piece of work.


def dead_clicks(strokes: Sequence[Stroke]) -> list[Finding]:
    """Group the wasted clicks by the two moves that they fall between."""
    found: dict[int, Finding] = {}
    for stroke in strokes:
        if not stroke.press.moves:
            run = found.get(stroke.move) or Finding(
                DEAD_CLICKS, stroke.move, stroke.press.ms, 0, stroke.square, clicks=0
            )
            found[stroke.move] = run._replace(
                lost_ms=run.lost_ms + stroke.hand_ms,
                others=(*run.others[:20], stroke.square),
                clicks=run.clicks + 1,
            )
    return list(found.values())


def needless_flags(sight: Sight, strokes: Sequence[Stroke]) -> list[Finding]:
    """Find the flags that no chord used or still could use. `sight` must be at the end of the game."""
    if any(step.move.kind == "sweep" for step in sight.steps):
        return []
    cells, under, around = sight.game.cells, sight.game.under, sight.around
    chords = [sight.index(step.move.square) for step in sight.steps if step.move.kind == "chord"]
    used = {index for chord in chords for index in around[chord]}
    unfinished = {
        index for index, cell in enumerate(cells) if not ZERO <= cell <= EIGHT and under[index] != MINE
    }
    found = []
    for stroke in strokes:
        if stroke.press.button != "right" or not stroke.helped:
            continue
        at = sight.index(stroke.square)
        if at not in used and all(unfinished.isdisjoint(around[number]) for number in around[at]):
            found.append(
                Finding(NEEDLESS_FLAGS, stroke.move + 1, stroke.press.ms, stroke.hand_ms, stroke.square)
            )
    return found


class Trips:
    """Finds long trips that left behind safe squares which single numbers showed near the pointer."""

    def __init__(self, sight: Sight, rhythm: Rhythm) -> None:
        self._sight, self._rhythm = sight, rhythm
        self.found: list[Finding] = []
        self._owed: list[int] = []  # The way back from these trips has not been counted yet.

    def note(self, stroke: Stroke) -> None:
        if stroke.way < FAR:
            return
        lost = max(stroke.hand_ms - round(self._rhythm.usual_ms(NEAR / 2)), 0)
        safe = self._sight.walk.plainly_safe_squares()
        if left := tuple(sorted(square for square in safe if dist(square, stroke.origin) <= NEAR)):
            self._owed = [*self._owed[-_SOON:], len(self.found)]
            self.found.append(
                Finding(LONG_TRIPS, stroke.move, stroke.press.ms, lost, stroke.square, others=left)
            )
            return
        for place in self._owed:
            trip = self.found[place]
            if any(dist(square, stroke.square) <= NEAR for square in trip.others):
                self.found[place] = trip._replace(lost_ms=trip.lost_ms + lost)
                self._owed.remove(place)
                return


class Shortcuts:
    """Finds numbers whose one chord would have done the work of several of the player's clicks."""

    def __init__(self, sight: Sight, strokes: Sequence[Stroke], rhythm: Rhythm) -> None:
        self._sight, self._rhythm = sight, rhythm
        self._stroke_of = {stroke.move: stroke for stroke in strokes if stroke.press.moves == 1}
        self._counted: set[int] = set()

    def at(self, stroke: Stroke) -> Finding | None:
        sight, cells = self._sight, self._sight.game.cells
        if stroke.move in self._counted or stroke.press.button == "right":
            return None
        numbers = (n for n in sight.around[sight.targets(stroke.move)[0]] if ZERO < cells[n] <= EIGHT)
        options = filter(None, (self._instead(number, stroke) for number in numbers))
        for found, moves in sorted(options, key=lambda option: len(option[0].flags) - option[0].clicks):
            # The option was found by peeking at the mines, so it stands only if the player could see them.
            if all(map(sight.walk.plainly_mined, found.flags)):
                self._counted.update(moves)
                return found
        return None

    def _instead(self, number: int, first: Stroke) -> tuple[Finding, list[int]] | None:
        sight = self._sight
        cells, under = sight.game.cells, sight.game.under
        covered = [index for index in sight.around[number] if not ZERO <= cells[index] <= EIGHT]
        safe = {index for index in covered if under[index] != MINE}
        flags = [index for index in covered if under[index] == MINE and cells[index] != FLAG]
        if len(safe) < len(flags) + 2 or any(cells[index] == FLAG for index in safe):
            return None
        soon = (move for move in range(first.move, first.move + _SOON) if move in self._stroke_of)
        moves = [
            move
            for move in soon
            if move not in self._counted
            and self._stroke_of[move].press.button != "right"
            and safe.issuperset(sight.targets(move))
        ]
        spared = len(moves) - len(flags) - 1
        if spared < 1 or first.move not in moves:
            return None
        each = min(
            sum(self._stroke_of[move].hand_ms for move in moves) / len(moves), self._rhythm.usual_ms(NEAR)
        )
        found = Finding(
            MANY_CLICKS,
            first.move,
            first.press.ms,
            round(spared * each),
            sight.square(number),
            others=tuple(map(sight.square, sorted(safe))),
            flags=tuple(map(sight.square, flags)),
            clicks=len(moves),
        )
        return found, moves
