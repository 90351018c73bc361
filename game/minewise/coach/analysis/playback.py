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
        self.places = [0, *accumulate(gaps)]  # Where on the timeline each number of moves is reached.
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
        """What the player's clock showed."""
        return self.ms_at(self.at)

    def ms_at(self, at: float) -> int:
        number, moves = bisect_right(self.places, at) - 1, self.replay.moves
        if number <= 0:
            return 0
        return min(
            round(moves[number - 1].ms + at - self.places[number]), moves[min(number, len(moves) - 1)].ms
        )

    def decorate(self, plain: Decorations) -> Decorations:
        """As an aid, it shows the hand, or where there is none, the last move."""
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
        """Returns the steps that were made on the way, if it went forward."""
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
        """The position on show, to play on from. At an ending it is the one just before."""
        if not self.game.finished:
            return Setup(self.replay.layout, tuple(self.game.position()))
        self.game.undo()
        setup = self.setup()
        self.game.redo()
        return setup
