"""A scene that poses short puzzles. Drills and Rush are built on it."""

from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.coach.training.exercise import Exercise
from minewise.coach.training.question import Question
from minewise.engine.game import Game
from minewise.engine.moves import Move
from minewise.scenes.shared.board_scene import BoardScene
from minewise.scenes.shared.reason import Reason
from minewise.scenes.shared.services import Services
from minewise.session.stopwatch import Stopwatch
from minewise.solver.explanation import Page
from minewise.ui.board import narration
from minewise.ui.widgets import Chip, Widget


class ExerciseScene(BoardScene):
    def __init__(self, services: Services) -> None:
        super().__init__(services, Game(2, 2, 1))
        self.board.rulers = True
        self.exercise: Exercise | None = None
        self.reason: Reason | None = None  # Why the last move was wrong.
        self.stopwatch = Stopwatch(services.clock)

    def on_right(self, exercise: Exercise) -> None:
        """A provably right move was made."""

    def on_wrong(self, exercise: Exercise) -> None:
        """A move was refused, and its reason is on show."""

    def pose(self, question: Question) -> None:
        self.exercise, self.reason = Exercise(question), None
        self.board.set_game(self.exercise.game)
        self.stopwatch = Stopwatch(self.services.clock)
        self.stopwatch.run(self.services.visible)
        self.refresh(focus="board")

    def on_move(self, move: Move) -> None:
        # A puzzle is small enough to be judged within the frame.
        exercise = self.exercise
        if not exercise or not (answer := finish(exercise.answer_job(move))):
            return
        if answer.step:
            self.reason = None
            self.show_page(None)
            self.show_step(answer.step)
            self.on_right(exercise)
        else:
            self.services.sound("wrong")
            self.explain(answer.pages)
            self.on_wrong(exercise)

    def explain(self, pages: tuple[Page, ...]) -> None:
        self.reason = Reason(self, pages)

    def mine_counter(self) -> Widget:
        """Some puzzles turn on it."""
        return Chip(tr("Mines left: {n}", n=self.board.game.mines_left), "muted")

    def describe_numbers(self) -> str:
        """The numbers that matter, for a player who cannot take the board in at a glance."""
        game, squares = self.board.game, []
        square = narration.next_number(game, (game.rows - 1, game.cols - 1))
        while square and square not in squares:
            squares.append(square)
            square = narration.next_number(game, square)
        numbers = "; ".join(narration.describe_square(game, square) for square in squares)
        return f"{narration.describe_board(game)} {tr('Numbers by a cover: {numbers}.', numbers=numbers)}"
