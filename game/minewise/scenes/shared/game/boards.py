"""The ways from one board to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.i18n import tr
from minewise.engine.levels import MAX_NUMBER
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.scene import Dialog
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.typing_dialogs import AskNumber
from minewise.session.session import Session, fresh_number


class NextBoard:
    def __init__(
        self,
        services: Services,
        session: Session,
        stakes: Stakes,
        ask: Callable[[Dialog], object],
        begin: Callable[[Session], object],
    ) -> None:
        self._services, self._old, self._stakes = services, session, stakes
        self._ask, self._begin = ask, begin

    def restart(self) -> None:
        old = self._old
        again = Session(old.board or old.origin, self._services.clock, start=old.start, daily=old.daily)
        if old.started or old.assisted:
            again.use_help("restart")
        self._go(again)

    def new(self, number: int | None = None) -> None:
        """With a `number`, its mines may be known."""
        if self._old.board is None:
            self.restart()
            return
        board = replace(
            self._old.board,
            number=fresh_number() if number is None else number,
            opening_move=self._services.settings.opening_move,
        )
        session = Session(board, self._services.clock)
        if number is not None:
            session.use_help("known")
        self._go(session)

    def ask_number(self) -> None:
        if board := self._old.board:
            note = tr("A typed number counts as assisted.")
            self._ask(AskNumber(tr("Board number"), board.number, 0, MAX_NUMBER, self.new, note))

    def _go(self, session: Session) -> None:
        if cost := self._stakes.cost_of_leaving(self._old):
            self._ask(Confirm(tr("Leave this game?"), cost, tr("Leave it"), partial(self._begin, session)))
        else:
            self._begin(session)
