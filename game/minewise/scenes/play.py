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
from minewise.scenes.shared.sitting.screen import Ending, SittingScene
from minewise.scenes.shared.stage import Stage
from minewise.session.replay import Replay
from minewise.session.sitting import Sitting
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from minewise.ui.widgets import Button, Chip
from minewise.ui.widgets.base import Child

_CLOCK_NOTE_MS = 5000  # How much thinking time a crash can lose.


class PlayScene(SittingScene):
    def __init__(
        self,
        stage: Stage,
        store: Store,
        board: NumberedBoard | None = None,
        known: bool = False,
        daily: date | None = None,
    ) -> None:
        """A `board`, whose mines may be `known`, or a day's board. With neither, the saved game goes on."""
        self._store = store
        self._beaten: tuple[Sitting, int | None] | None = None  # Who set a best time, and the one before it.
        saved = store.game_to_continue()
        if saved and board is None and daily in (None, saved.daily):
            super().__init__(stage, saved)
            return
        self.stage = stage
        if saved:
            self._count(saved)
        super().__init__(stage, self._fresh(stage, board, known, daily))

    @staticmethod
    def _fresh(stage: Stage, board: NumberedBoard | None, known: bool, day: date | None) -> Sitting:
        if day:
            board, start = dailies.daily_board(day)
            sitting = Sitting(board, stage.clock, start=start, daily=day)
            known = dailies.result(stage.progress, day) is not None
        else:
            sitting = Sitting(board or new_board(LEVELS["beginner"], stage.settings), stage.clock)
        if known:
            sitting.use_help("known")
        return sitting

    def heading(self) -> str:
        day = self.sitting.daily
        return tr("Daily {day}", day=day.isoformat()) if day else super().heading()

    def chip(self) -> Child:
        if self.sitting.saw_mines:
            return Chip(tr("Not recorded"), "bad")
        return Chip(tr("Assisted"), "info") if self.sitting.assisted else None

    def time_to_beat(self) -> int | None:
        board = self.sitting.board
        return self._store.records.best_times().get((board.level.name, board.logic)) if board else None

    def ending(self) -> Ending:
        ending, sitting = super().ending(), self.sitting
        if self._beaten and self._beaten[0] is sitting and not sitting.assisted:
            before = self._beaten[1]
            note = tr("Your best was {time}.", time=seconds_label(before or 0))
            ending = Ending(
                tr("Best time!"), "trophy", tr("Now you have a time to beat.") if before is None else note
            )
        elif sitting.game.status == "won" and sitting.assisted and not sitting.saw_mines:
            ending = ending._replace(note=tr("An assisted win sets no best time."))
        line = sitting.daily and dailies.result_line(self.stage.progress, sitting.daily)
        return ending._replace(note=line) if line else ending

    def ending_action(self) -> Child:
        day = self.sitting.daily
        if line := day and dailies.result_line(self.stage.progress, day):
            return Button(
                tr("Copy the result"), partial(self.stage.copy, line), key="copy", icon="copy", shape="icon"
            )
        return None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        sitting = self.sitting
        if sitting.ticking and sitting.ms - sitting.log[-1].ms > _CLOCK_NOTE_MS:
            sitting.note_time()
            self.keep()

    def keep(self) -> None:
        self._store.saves.keep(self.sitting)

    def abandon(self) -> None:
        self._count(self.sitting)

    def count_ending(self) -> Callable[[Verdict], object] | None:
        records, before = self._store.records, self.time_to_beat()
        record = self._count(self.sitting)
        best = record is not None and record.sets_times and (before is None or record.time_ms < before)
        if best:
            self._beaten = self.sitting, before
        if self.sitting.game.status == "won":
            self.stage.celebrate(grand=best)
        return (lambda verdict: records.judge(record.id, verdict.kind)) if record else None

    def _count(self, sitting: Sitting) -> GameRecord | None:
        record = self._store.records.count(sitting)
        self._store.saves.keep(sitting)
        if sitting.daily and (record or (sitting.saw_mines and sitting.started)):
            won = bool(record and record.won)
            dailies.note_result(self.stage.progress, sitting.daily, won, sitting.ms, sitting.assisted)
        if record and (replay := sitting.replay()):
            self.stage.tasks.start(self._harvest_job(replay, record.assisted))
        return record

    def _harvest_job(self, replay: Replay, assisted: bool) -> Job[int]:
        from minewise.coach.training.drills import harvest_job

        return (yield from harvest_job(replay, self.stage.progress, assisted))
