"""A game that counts: it is saved as it is played, and enters the records."""

from collections.abc import Callable
from datetime import date
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.review.verdict import Verdict
from minewise.coach.training import daily as dailies
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.shared.boards import new_board, seconds_label
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.session.screen import Ending, SessionScene
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from minewise.ui.widgets import Button, Chip
from minewise.ui.widgets.base import Child

_CLOCK_NOTE_MS = 5000  # How much thinking time a crash can lose.


class PlayScene(SessionScene):
    def __init__(
        self,
        services: Services,
        store: Store,
        board: NumberedBoard | None = None,
        known: bool = False,
        daily: date | None = None,
    ) -> None:
        self._store = store
        self._beaten: tuple[Session, int | None] | None = None  # Who set a best time, and the one before it.
        saved = store.game_to_continue()
        if saved and board is None and daily in (None, saved.daily):
            super().__init__(services, saved)
            return
        self.services = services
        if saved:
            self._count(saved)
        super().__init__(services, self._fresh(services, board, known, daily))

    @staticmethod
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

    def heading(self) -> str:
        day = self.session.daily
        return tr("Daily {day}", day=day.isoformat()) if day else super().heading()

    def chip(self) -> Child:
        if self.session.saw_mines:
            return Chip(tr("Not recorded"), "bad")
        return Chip(tr("Assisted"), "info") if self.session.assisted else None

    def time_to_beat(self) -> int | None:
        board = self.session.board
        return self._store.records.best_times().get((board.level.name, board.logic)) if board else None

    def ending(self) -> Ending:
        ending, session = super().ending(), self.session
        if self._beaten and self._beaten[0] is session and not session.assisted:
            before = self._beaten[1]
            note = tr("Your best was {time}.", time=seconds_label(before or 0))
            ending = Ending(
                tr("Best time!"), "trophy", tr("Now you have a time to beat.") if before is None else note
            )
        elif session.game.status == "won" and session.assisted and not session.saw_mines:
            ending = ending._replace(note=tr("An assisted win sets no best time."))
        line = session.daily and dailies.result_line(self.services.progress, session.daily)
        return ending._replace(note=line) if line else ending

    def ending_action(self) -> Child:
        day = self.session.daily
        if line := day and dailies.result_line(self.services.progress, day):
            return Button(
                tr("Copy the result"),
                partial(self.services.copy, line),
                key="copy",
                icon="copy",
                shape="icon",
            )
        return None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.session
        if session.ticking and session.ms - session.log[-1].ms > _CLOCK_NOTE_MS:
            session.note_time()
            self.save()

    def save(self) -> None:
        self._store.saves.save(self.session)

    def abandon(self) -> None:
        self._count(self.session)

    def count_ending(self) -> Callable[[Verdict], object] | None:
        records, before = self._store.records, self.time_to_beat()
        record = self._count(self.session)
        best = record is not None and record.sets_times and (before is None or record.time_ms < before)
        if best:
            self._beaten = self.session, before
        if self.session.game.status == "won":
            self.services.celebrate(grand=best)
        return (lambda verdict: records.judge(record.id, verdict.kind)) if record else None

    def _count(self, session: Session) -> GameRecord | None:
        record = self._store.records.record(session)
        self._store.saves.save(session)
        if session.daily and (record or (session.saw_mines and session.started)):
            won = bool(record and record.won)
            dailies.note_result(self.services.progress, session.daily, won, session.ms, session.assisted)
        if record and (replay := session.replay()):
            self.services.tasks.start(self._harvest_job(replay, record.assisted))
        return record

    def _harvest_job(self, replay: Replay, assisted: bool) -> Job[int]:
        from minewise.coach.training.drills import harvest_job

        return (yield from harvest_job(replay, self.services.progress, assisted))
