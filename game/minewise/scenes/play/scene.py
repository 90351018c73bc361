"""The scene of a game that counts: a new one, the Daily, or the saved one."""

from datetime import date

from minewise.career.games import game_to_continue
from minewise.coach.modes import daily as dailies
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.play.recorded import Recorded
from minewise.scenes.shared.boards import new_board
from minewise.scenes.shared.game.scene import GameScene
from minewise.scenes.shared.routes import PlayRoute
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.storage.store import Store


class PlayScene(GameScene):
    def __init__(
        self,
        services: Services,
        store: Store,
        board: NumberedBoard | None = None,
        known: bool = False,
        daily: date | None = None,
    ) -> None:
        stakes, saved = Recorded(store, services.tasks), game_to_continue(store)
        if saved and not PlayRoute(board, known, daily).replaces(saved):
            super().__init__(services, saved, stakes, fresh=False)
        else:
            super().__init__(services, _fresh(services, board, known, daily), stakes)
            stakes.give_up_for(self.session)  # The player has already agreed, if giving up has a cost.
        self.start(stakes.read_games_job(), lambda _: self.refresh())


def _fresh(services: Services, board: NumberedBoard | None, known: bool, day: date | None) -> Session:
    if day:
        board, start = dailies.daily_board(day)
        session = Session(board, services.clock, start=start, daily=day)
        known = dailies.result(services.progress, day) is not None
    else:
        session = Session(board or new_board(LEVELS["beginner"], services.settings), services.clock)
    if known:
        session.use_help("known")
    return session
