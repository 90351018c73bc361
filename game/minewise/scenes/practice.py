"""A game with nothing at stake. Its scene is never handed the store."""

from minewise.base.i18n import tr
from minewise.base.jobs import SharedJob
from minewise.coach.analysis.game import Analysis
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.scenes.shared.boards import cost_of_leaving
from minewise.scenes.shared.game.scene import GameScene
from minewise.scenes.shared.game.stakes import Ending, plain_ending, plain_name
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.ui.theme import Ink


class Unrecorded:
    practice = True
    analysis: SharedJob[Analysis] | None = None

    def __init__(self, services: Services, titled: NumberedBoard | Setup, title: str) -> None:
        self._services, self._titled, self._title = services, titled, title
        self._last_played: Session | None = None

    def name(self, session: Session) -> str:
        return (session.origin is self._titled and self._title) or plain_name(session)

    def chip(self, session: Session) -> tuple[str, Ink]:
        return tr("Practice"), "good"

    def scores(self, session: Session) -> None:
        return None

    def best_replay(self, session: Session) -> None:
        return None

    def ending(self, session: Session) -> Ending:
        return plain_ending(session)._replace(note=tr("Practice is not recorded."))

    def objection(self, session: Session) -> str:
        if self._services.gives_away(session.origin, session.start):
            return tr("That board is your game under way, or today's Daily. Practise it once it has ended.")
        return ""

    def save(self, session: Session) -> None:
        if session.started:
            self._last_played = session

    def left_game(self, session: Session) -> Session | None:
        last = self._last_played
        return last if last and last is not session and last.under_way else None

    def give_up_for(self, session: Session) -> None:
        self._last_played = None

    def cost_of_leaving(self, session: Session) -> str:
        return cost_of_leaving(session)


class PracticeScene(GameScene):
    def __init__(
        self,
        services: Services,
        board: NumberedBoard | None = None,
        setup: Setup | None = None,
        start: Square | None = None,
        title: str = "",
    ) -> None:
        origin = board or setup
        assert origin, "practice needs a board or a setup"
        session = Session(origin, services.clock, start=start)
        super().__init__(services, session, Unrecorded(services, origin, title))
