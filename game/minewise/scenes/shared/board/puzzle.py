"""A board that poses short puzzles, as Train and Rush do."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.training.exercise import Exercise
from minewise.coach.training.question import Question
from minewise.engine.grid import Setup
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.session.stopwatch import Stopwatch
from minewise.ui.board import narration
from minewise.ui.form import Form
from minewise.ui.widgets import Chip, Widget

_BLANK = Setup(("*.......",) + ("........",) * 6, ("........",) * 7)


class PuzzleBoard:
    def __init__(
        self,
        services: Services,
        form: Form,
        start: Callable[[Job[None]], Task],
        refresh: Callable[..., object],
        answered: Callable[[Exercise, bool], object],
    ) -> None:
        """`answered` is told of each move that is judged, and whether it was right."""
        self._services, self._refresh, self._answered = services, refresh, answered
        self.exercise: Exercise | None = None
        self.stopwatch = Stopwatch(services.clock)
        blank = Controller(Session(_BLANK, services.clock))
        blank.locked = blank.veiled = True
        self.pane = BoardPane(services, blank, form, start, refresh, self._after)

    def pose(self, question: Question) -> Exercise:
        clock = self._services.clock
        self.exercise, self.stopwatch = Exercise(question, clock), Stopwatch(clock)
        self.stopwatch.run(self._services.visible)
        self.pane.begin(self.exercise.controller)
        self._services.say(self._numbers_in_words())
        self._refresh(focus="board")
        return self.exercise

    def mine_counter(self) -> Widget:
        """Some puzzles turn on it."""
        return Chip(tr("Mines left: {n}", n=self.pane.game.mines_left), "muted")

    def _after(self, outcome: Outcome) -> None:
        if self.exercise and (outcome.kind == "moved" or outcome.pages):
            if outcome.pages:
                self._services.sound("wrong")
            self._answered(self.exercise, not outcome.pages)
            self._refresh()

    def _numbers_in_words(self) -> str:
        """For a player who cannot take the board in at a glance."""
        game, squares = self.pane.game, []
        square = narration.next_number(game, (game.rows - 1, game.cols - 1))
        while square and square not in squares:
            squares.append(square)
            square = narration.next_number(game, square)
        numbers = "; ".join(narration.describe_square(game, square) for square in squares)
        return f"{narration.describe_board(game)} {tr('Numbers by a cover: {numbers}.', numbers=numbers)}"
