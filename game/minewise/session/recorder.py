"""Recording the hand while a game is played."""

from collections.abc import Sequence
from itertools import pairwise

from minewise.engine.game import Game
from minewise.engine.grid import whole_number
from minewise.engine.moves import Move
from minewise.session.hand import (
    BUTTON_FOR,
    BUTTONS,
    MAX_MS,
    PIXELS,
    Hand,
    Press,
    Spot,
    differences,
    spots_from,
)
from minewise.session.replay import TimedMove, plain_moves, presses_for

_SAMPLE_MS = 40
_JOINED_MS = 1000


class HandRecorder:
    """Gathers the pointer's track and the wasted clicks, and hands them to the session's log in chunks."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._track: list[Spot] = []
        # This spot came too soon after the last, and is kept only if clicked.
        self._latest: Spot | None = None
        self._wasted: list[list[int]] = []  # Each wasted click is [ms, button, row, column, moves made].
        self._taken = (0, 0)
        self._begun_at: int | None = None  # This many moves were made before recording began.

    def point(self, ms: int, row: float, col: float) -> None:
        if not (0 <= row < self._game.rows and 0 <= col < self._game.cols):
            return
        if self._latest and ms - self._latest.ms > _SAMPLE_MS:
            self._keep_latest()
        self._latest = Spot(ms, int(col * PIXELS), int(row * PIXELS))
        if ms - (self._track[-1].ms if self._track else 0) >= _SAMPLE_MS:
            self._keep_latest()

    def waste(self, ms: int, move: Move) -> None:
        if self._game.status == "playing" and move.kind != "sweep":
            button = BUTTONS.index(BUTTON_FOR[move.kind])
            self._wasted.append([ms, button, move.row, move.col, self._game.moves_made])

    def take(self) -> list[object] | None:
        """Return what has been recorded but is not yet in the log. Call it before each move is played."""
        self._keep_latest()
        (spots, wasted), self._taken = self._taken, (len(self._track), len(self._wasted))
        if self._begun_at is None:
            self._begun_at = self._game.moves_made
        elif (spots, wasted) == self._taken:
            return None
        return [differences(self._track[spots:]), *self._wasted[wasted:]]

    def restore(self, chunk: object) -> None:
        game = self._game
        if not isinstance(chunk, list) or not chunk:
            raise ValueError("this is no part of a hand")
        spots = spots_from(chunk[0], game.rows, game.cols)
        limits = MAX_MS, len(BUTTONS) - 1, game.rows - 1, game.cols - 1, MAX_MS
        for wasted in chunk[1:]:
            parts = zip(wasted, limits, strict=True)
            self._wasted.append([whole_number(part, "a click", 0, limit) for part, limit in parts])
        self._track += spots
        self.take()

    def hand(self, moves: Sequence[TimedMove]) -> Hand | None:
        """The hand behind the game's `moves`, or None if it was begun before hands were recorded."""
        if self._begun_at != 0 or not moves:
            return None
        numbered = [
            (number, 1, press._replace(moves=len(plain_moves(step, self._game.cols))))
            for number, (press, step) in enumerate(zip(presses_for(moves), self._game.history, strict=True))
        ]
        for ms, button, row, col, made in self._wasted:
            # A click among moves that were later undone is dropped with them.
            if 0 < made <= len(moves) and moves[made - 1].ms <= ms <= moves[min(made, len(moves) - 1)].ms:
                numbered.append((made, 0, Press(ms, BUTTONS[button], (row, col), 0)))
        numbered.sort(key=lambda entry: (*entry[:2], entry[2].ms))
        track = sorted((spot for spot in self._track if spot.ms <= moves[-1].ms), key=lambda spot: spot.ms)
        presses = [press for _, _, press in numbered]
        whole = (press for press, then in pairwise(presses) if not _is_half_of(press, then))
        return Hand((*whole, presses[-1]), tuple(track))

    def _keep_latest(self) -> None:
        spot, self._latest = self._latest, None
        if spot and not (self._track and (spot[1:] == self._track[-1][1:] or spot.ms < self._track[-1].ms)):
            self._track.append(spot)


def _is_half_of(press: Press, then: Press) -> bool:
    """Whether a right press is only the first half of a chord that is made with both buttons."""
    idle_right = press.button == "right" and not press.moves
    return idle_right and then.button == "chord" and then.ms - press.ms < _JOINED_MS
