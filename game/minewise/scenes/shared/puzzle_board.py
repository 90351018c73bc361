"""A board that poses short puzzles, as Train and Rush do."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.coach.learner.standing import features_shown
from minewise.coach.modes.referee import Answer, PuzzleReferee
from minewise.engine.grid import Setup, Square
from minewise.scenes.shared.board.layout import MODES, around_board, cramped
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.board.teller import Teller
from minewise.scenes.shared.scene import Scene
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.ui.board import narration
from minewise.ui.theme import Ink
from minewise.ui.widgets import Chip, Sized, Text, Widget
from minewise.ui.widgets.base import Child

_BLANK = Setup(("*.......",) + ("........",) * 7, ("........",) * 8)
_MOST_SAID = 24  # With more numbers than this, the keys that jump between them serve better than a list.


class PuzzleBoard:
    def __init__(self, scene: Scene, answered: Callable[[PuzzleReferee, Answer], object]) -> None:
        """`answered` is told of each move that is judged, and of the end of a board that is to be cleared."""
        self._services = services = scene.services
        self._refresh, self._answered = scene.refresh, answered
        self.referee: PuzzleReferee | None = None
        self.pane = BoardPane(scene, self._blank(), self._after)
        self.teller = Teller(services, self.pane, lambda: services.portrait or services.look.compact)
        self._modes = MODES if "chord" in features_shown(services.progress) else MODES[:2]

    @property
    def short(self) -> bool:
        """Whether there is room for few words, and for icons in place of buttons."""
        return cramped(self._services) or self._services.look.compact

    def pose(self, referee: PuzzleReferee) -> None:
        self.referee = referee
        referee.watch(self._services.visible)
        self._begin(referee.controller)
        self._services.say(self._numbers_in_words())
        self._refresh(focus="board")

    def clear(self) -> None:
        self.referee = None
        self._begin(self._blank())

    def mine_counter(self) -> Widget:
        """The count of mines left, which some puzzles need for their answer."""
        return Chip(tr("Mines left: {n}", n=self.pane.game.mines_left), "muted")

    def reason_card(self, go_on: Callable[[], object], *, last: bool) -> Widget:
        """Tell why a move was wrong, or what the answer is. The player may `go_on` at any beat."""
        referee, told = self.referee, self.teller.told
        assert referee and told
        ink: Ink = "bad" if referee.reason and told.place == 0 else "accent"
        heading = Text(tr("Not quite.") if ink == "bad" else tr("The reason"), bold=True, ink=ink)
        onward = Action(tr("Finish") if last else tr("Next puzzle"), go_on, "beat:next", "next")
        skip = onward._replace(key="next", icon="close")
        return self.teller.card(heading, ink, onward, skip, skill=referee.puzzle.skill)

    def around(self, top: Widget, coach: Child, actions: Child, band: int) -> Widget:
        """Lay out the board so that the coach never moves it. Upright, the coach gets a `band` of height."""
        services, pane = self._services, self.pane
        modes = self._modes if services.inputs.touched or services.settings.mode_bar else ()
        tools = [Sized(actions, grow=1)] if actions and modes and not pane.controller.locked else []
        onward = None if tools else actions
        return around_board(services, pane, top, coach, tools=tools, onward=onward, modes=modes, band=band)

    def _begin(self, controller: Controller) -> None:
        """Show another board in the same mode, which only the player changes."""
        mode = self.pane.mode
        self.pane.begin(controller)
        self.pane.set_mode(mode)

    def _blank(self) -> Controller:
        blank = Controller(Session(_BLANK, self._services.clock))
        blank.lock()
        blank.veil()
        return blank

    def _after(self, outcome: Outcome) -> None:
        if not (referee := self.referee):
            return
        answer, referee.answer = referee.answer, None
        if referee.puzzle.habit and outcome.step and referee.solved:
            answer = "right" if referee.game.status == "won" else "wrong"
        if answer and referee.reason:
            self.teller.tell(referee.reason, say=False)  # The pane has just spoken the verdict.
        if answer:
            self._answered(referee, answer)
            self._refresh()

    def _numbers_in_words(self) -> str:
        """Describe the puzzle for a player who cannot take the board in at a glance."""
        game, squares = self.pane.game, list[Square]()
        square = narration.next_number(game, (game.rows - 1, game.cols - 1))
        while square and square not in squares:
            if len(squares) == _MOST_SAID:
                return narration.describe_board(game)
            squares.append(square)
            square = narration.next_number(game, square)
        numbers = "; ".join(narration.describe_square(game, square) for square in squares)
        return f"{narration.describe_board(game)} {tr('Numbers by a cover: {numbers}.', numbers=numbers)}"
