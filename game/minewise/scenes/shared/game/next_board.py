"""The ways from one board to the next."""

from collections.abc import Callable
from dataclasses import replace

from minewise.base.i18n import tr
from minewise.engine.levels import MAX_NUMBER, Level, NumberedBoard
from minewise.scenes.shared.boards import leave_game, new_board
from minewise.scenes.shared.dialogs import Message
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.typing_dialogs import AskNumber
from minewise.session.session import Session, fresh_number


class NextBoard:
    def __init__(
        self,
        services: Services,
        session: Session,
        stakes: Stakes,
        ask: OpenDialog,
        begin: Callable[[Session], object],
    ) -> None:
        self._services, self._old, self._stakes = services, session, stakes
        self._ask, self._begin = ask, begin

    def restart(self) -> None:
        """Start the board again. The same first reveal gives the same mines, whatever option has changed."""
        old = self._old
        again = Session(old.origin, self._services.clock, start=old.start, daily=old.daily)
        if old.board:
            again.rechoose(**vars(old.board))
        if old.laid_in_view:
            again.use_help("learning")
        if old.started or old.assisted:
            again.use_help("restart", old.last_layout)
        self._go(again)

    def new(self, number: int | None = None) -> None:
        """Deal another board. One whose `number` is typed counts as assisted, since it may be known."""
        # The origin is what was asked for, even where an ordinary board had to stand in for it.
        asked = self._old.origin
        if not isinstance(asked, NumberedBoard):
            self.restart()
            return
        board = replace(
            asked,
            number=fresh_number() if number is None else number,
            opening_move=self._services.settings.opening_move,
        )
        session = Session(board, self._services.clock)
        if number is not None:
            session.use_help("known")
        self._go(session)

    def new_at(self, level: Level) -> None:
        """Deal a board at another level. Practice keeps its own choice of No guess, apart from the option."""
        asked = self._old.origin
        logic = asked.logic if self._stakes.practice and isinstance(asked, NumberedBoard) else ""
        self._go(Session(new_board(level, self._services.settings, logic), self._services.clock))

    def ask_number(self) -> None:
        if board := self._old.board:
            note = tr("A typed number counts as assisted.")
            self._ask(AskNumber(tr("Board number"), board.number, 0, MAX_NUMBER, self.new, note))

    def _go(self, session: Session) -> None:
        """Deal at once, since the game that is left can be taken up again.

        A second go at that game's own board could show its mines, so it is given up first.
        """
        stakes = self._stakes
        left = stakes.left_game(self._old) or self._old
        numbers = {game.board and game.board.number for game in (left, session)}

        def start_again() -> None:
            self._begin(session)
            stakes.give_up_for(session)

        if objection := stakes.objection(session):
            self._ask(Message(tr("Not this board, yet"), objection))
        elif len(numbers) == 1:
            leave_game(self._ask, stakes.cost_of_leaving(left), start_again)
        else:
            self._begin(session)
