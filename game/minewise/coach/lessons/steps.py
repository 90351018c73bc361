"""Which of a board's steps the learner has reached, as moves are made, undone and redone."""

from minewise.coach.judge.provable import squares_showing
from minewise.coach.lessons.goals import CONTROL_GOALS, is_met
from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square


class Steps:
    def __init__(self, steps: tuple[LessonStep, ...], game: Game) -> None:
        self._steps, self._game = steps, game
        self.index = 0
        self.numbers: frozenset[Square] = frozenset()  # Those that were open as the step began.
        self._around: list[tuple[int, int]] = []  # For each move, the step before and after it.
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
        """Only a last step to read is left."""
        return self.index == len(self._steps) - 1 and self.current.goal == "next"

    @property
    def behind(self) -> tuple[LessonStep, ...]:
        return self._steps[: self.index]

    def pass_one(self) -> None:
        """For a step that the board cannot show to be done."""
        self._floor = min(self.index + 1, len(self._steps) - 1)
        self._go_to(self.index + 1)

    def skip_reading(self) -> None:
        """A learner who already sees a right move need not press Next first."""
        ahead = next((step for step in self._steps[self.index :] if step.goal != "next"), self.current)
        if ahead.goal not in CONTROL_GOALS and not ahead.demo and not is_met(ahead, self._game):
            while self.current is not ahead:
                self.pass_one()

    def moved(self, *, passes: bool) -> None:
        before = self.index
        self._go_to(before + passes)
        self._around[self._game.moves_made - 1 :] = [(before, self.index)]

    def undone(self) -> None:
        self._go_to(max(self._around[self._game.moves_made][0], self._floor))

    def redone(self) -> None:
        self._go_to(max(self._around[self._game.moves_made - 1][1], self.index))

    def restarted(self) -> None:
        self._floor = 0
        self._go_to(0, anew=True)

    def _go_to(self, index: int, *, anew: bool = False) -> None:
        before, self.index = self.index, index
        while not self.finished and is_met(self.current, self._game):
            self.index += 1
        if anew or self.index != before:
            self.numbers = frozenset(squares_showing(self._game, "012345678"))
