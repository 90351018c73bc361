"""Which of a board's steps the learner has reached.

A step is done when its goal (goals.py) is met. After a move, the referee calls `moved`, which goes on past
every step whose goal `is_met`. After a control that a step asked for, the guide calls `pass_one`.
"""

from minewise.coach.judge.provable import squares_showing
from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.session.controller import Outcome


class Steps:
    def __init__(self, steps: tuple[LessonStep, ...], game: Game) -> None:
        self._steps, self._game = steps, game
        self.index = 0
        self.beat = 0  # The beat counts within the step, and is negative while earlier steps are reread.
        self.numbers: frozenset[Square] = frozenset()  # These numbers were open as the step began.
        self._spans: list[tuple[int, int]] = []  # Each move notes the step before and after it.
        self._floor = 0  # Undo never goes back to a control that was already practised.
        self._go_to(0, anew=True)

    @property
    def finished(self) -> bool:
        return self.index == len(self._steps)

    @property
    def current(self) -> LessonStep:
        return self._steps[min(self.index, len(self._steps) - 1)]

    @property
    def on_closing_words(self) -> bool:
        """Whether all that is left is a last step to read."""
        return self.index == len(self._steps) - 1 and self.current.goal.skippable

    @property
    def passage(self) -> range:
        """The steps that are told on one card: any that are only read, and the one that they lead to."""
        first = last = min(self.index, len(self._steps) - 1)
        while first and self._steps[first - 1].goal.skippable:
            first -= 1
        while last < len(self._steps) - 1 and self._steps[last].goal.skippable:
            last += 1
        return range(first, last + 1)

    @property
    def behind(self) -> tuple[LessonStep, ...]:
        return self._steps[: self.index]

    @property
    def ahead(self) -> tuple[LessonStep, ...]:
        return self._steps[self.index :]

    def pass_one(self) -> None:
        """End a step that the position cannot show to be done."""
        self._floor = min(self.index + 1, len(self._steps) - 1)
        self._go_to(self.index + 1)

    def skip_reading(self) -> None:
        """A learner who already sees a right move need not press Next first."""
        ahead = next((step for step in self.ahead if not step.goal.skippable), self.current)
        if not ahead.goal.turn and not ahead.goal.is_met(self._game):
            while self.current is not ahead:
                self.pass_one()

    def moved(self, *, passes: bool) -> None:
        """Follow a move that stands. One that `passes` has met the goal by itself."""
        before = self.index
        self._go_to(before + passes)
        self._spans[self._game.moves_made - 1 :] = [(before, self.index)]

    def retrace(self, outcome: Outcome) -> None:
        """Follow Undo, Redo or Restart to the step that goes with the position."""
        made = self._game.moves_made
        if outcome.kind == "undone" and outcome.step:
            self._go_to(max(self._spans[made][0], self._floor))
        elif outcome.kind == "redone" and outcome.step:
            self._go_to(max(self._spans[made - 1][1], self.index))
        elif outcome.kind == "restarted":
            self._floor = 0
            self._go_to(0, anew=True)

    def _go_to(self, index: int, *, anew: bool = False) -> None:
        before, self.index = self.index, index
        while not self.finished and self.current.goal.is_met(self._game):
            self.index += 1
        if anew or self.index != before:
            self.beat, self.numbers = 0, frozenset(squares_showing(self._game, "012345678"))
