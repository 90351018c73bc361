"""A cursor that moves through a replay, either way."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, pairwise

from minewise.base.jobs import Job
from minewise.engine.game import Step
from minewise.engine.grid import Setup
from minewise.session.controller import Controller
from minewise.session.decorations import Decorations
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.solver.explanation import Beat, Mark

# On the timeline every move has a place of its own, and no tea break crowds out the game.
SHORTEST_GAP_MS, LONGEST_GAP_MS = 20, 10_000
_LEAD_IN_MS = 400
SPEEDS = (1, 2, 4, 8, 0.5)


class Playback:
    beat = None

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        start = Setup(replay.layout, tuple(replay.start().position()))
        self.controller = Controller(Session(start, clock=lambda: 0))
        self.game = self.controller.game
        self.controller.lock()
        self.controller.show(self)
        self.at, self.playing = 0.0, False
        self.speed: float = SPEEDS[0]
        times = [-_LEAD_IN_MS, *(ms for ms, _ in replay.moves)]
        gaps = (min(max(later - ms, SHORTEST_GAP_MS), LONGEST_GAP_MS) for ms, later in pairwise(times))
        self.places = [0, *accumulate(gaps)]  # The timeline reaches move n at `places[n]`.
        self.length = max(self.places[-1], 1)

    @property
    def number(self) -> int:
        """How many moves have been made."""
        return self.game.moves_made

    @property
    def ended(self) -> bool:
        return self.number == len(self.replay.moves)

    @property
    def ms(self) -> int:
        """The time that the player's clock showed at this point."""
        return self.ms_at(self.at)

    def ms_at(self, at: float) -> int:
        number, moves = bisect_right(self.places, at) - 1, self.replay.moves
        if number <= 0:
            return 0
        return min(
            round(moves[number - 1].ms + at - self.places[number]), moves[min(number, len(moves) - 1)].ms
        )

    def decorate(self, plain: Decorations) -> Decorations:
        """Show the player's pointer, or mark the last move if the replay has no pointer track."""
        step, hand = self.game.last_step, self.replay.hand
        if hand:
            return replace(plain, ghost=None if self.ended else hand.ghost_at(self.ms if self.number else -1))
        if step is None or self.game.finished:
            return plain
        return replace(plain, beat=Beat.plain("", Mark("look", (step.move.square,))))

    def change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def prepare_job(self) -> Job[None]:
        """Play the game through once, so that any later jump is quick."""
        self.game.take_future((yield from self.replay.played_job()))

    def seek(self, at: float) -> list[Step]:
        """Go to a place on the timeline, and return the steps played on the way if that was forward."""
        self.at = max(0, min(at, self.length))
        game, start, wanted = self.game, self.number, bisect_right(self.places, self.at) - 1
        for _ in range(wanted, start):
            game.undo()
        for _, move in self.replay.moves[start:wanted]:
            if game.can_redo:
                game.redo()
            else:
                game.play(move)
        return list(game.history[start:]) if wanted > start else []

    def place_of(self, number: int) -> int:
        return self.places[max(0, min(number, len(self.places) - 1))]

    def setup(self) -> Setup:
        """Return the position on show, to play on from. At an ending, return the position just before it."""
        if not self.game.finished:
            return Setup(self.replay.layout, tuple(self.game.position()))
        self.game.undo()
        setup = self.setup()
        self.game.redo()
        return setup
