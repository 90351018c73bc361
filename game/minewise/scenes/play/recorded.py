"""The keeper of a game that counts."""

from datetime import date
from itertools import dropwhile
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.base.jobs import Job, SharedJob
from minewise.career.at_stake import is_daily
from minewise.career.games import finish_game
from minewise.coach.analysis.game import Analysis
from minewise.coach.modes import daily as dailies
from minewise.scenes.shared.boards import cost_of_leaving, seconds_label
from minewise.scenes.shared.game.scores import Scores
from minewise.scenes.shared.game.stakes import Ending, plain_ending, plain_name
from minewise.scenes.shared.tasks import Tasks
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from minewise.ui.theme import Ink


class _Beaten(NamedTuple):
    """A best time that has just fallen."""

    by: Session
    ms: int | None
    replay: Replay | None


class Recorded:
    practice = False

    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store, self._tasks = store, tasks
        self.analysis: SharedJob[Analysis] | None = None
        self._ended = False
        self._games: dict[str, GameRecord] = {}  # The games are keyed by id, oldest first.
        self._beaten: _Beaten | None = None

    def save(self, session: Session) -> None:
        """Store the session, and record it when it ends. The game that was left for it is recorded first."""
        if self.left_game(session):
            if not session.started:
                self._store.saves.waiting = session
                return
            self.give_up_for(session)
        had_ended, self._ended = self._ended, session.game.finished
        if self._ended and not had_ended:
            self._finish(session)
        else:
            self._store.saves.save(session)

    def left_game(self, session: Session) -> Session | None:
        saved = self._store.saves.load()
        return saved if saved and saved.id != session.id and saved.under_way else None

    def give_up_for(self, session: Session) -> None:
        if left := self.left_game(session):
            self._finish(left)
        self._store.saves.save(session)

    def cost_of_leaving(self, session: Session) -> str:
        return cost_of_leaving(session, self._store.records)

    def read_games_job(self) -> Job[None]:
        games = yield from self._store.records.games_job()
        self._games = {game.id: game for game in games} | self._games

    def scores(self, session: Session) -> Scores | None:
        if session.daily or not (board := session.board):
            return None
        kind, today = (board.level.name, board.logic), date.fromtimestamp(self._store.wall_clock())
        games = (game for game in reversed(self._games.values()) if game.category == kind)
        return Scores.of(games, self._time_to_beat(session), today)

    def name(self, session: Session) -> str:
        return tr("Daily {day}", day=session.daily.isoformat()) if session.daily else plain_name(session)

    def chip(self, session: Session) -> tuple[str, Ink] | None:
        if session.saw_mines and not session.counted:
            return tr("Not recorded"), "bad"
        return (tr("Assisted"), "info") if _as_recorded(session)[1] else None

    def best_replay(self, session: Session) -> Replay | None:
        if self._beaten and self._beaten.by is session:
            return self._beaten.replay
        board = session.board
        return self._store.records.best_replay((board.level.name, board.logic)) if board else None

    def objection(self, session: Session) -> str:
        if not session.daily and is_daily(self._store, session.origin, None):
            return tr("That is the number of today's Daily. Play it as the Daily first.")
        return ""

    def ending(self, session: Session) -> Ending:
        ms, assisted = _as_recorded(session)
        ending, won = plain_ending(session)._replace(ms=ms), session.game.status == "won"
        if won and self._beaten and self._beaten.by is session:
            before = self._beaten.ms
            note = tr("Now you have a time to beat.")
            if before is not None:
                note = tr("Your best was {time}.", time=seconds_label(before))
            if session.quick_flags:
                note = f"{note} {tr('Quick Flags was on.')}"
            if session.paused:
                note = f"{note} {tr('The clock was paused.')}"
            ending = ending._replace(title=tr("Best time!"), picture="trophy", note=note)
        elif won and assisted and not session.saw_mines:
            ending = ending._replace(note=tr("An assisted win sets no best time."))
        elif not won and session.counted == "won":
            ending = ending._replace(note=tr("Your win on this board stands."))
        line = session.daily and dailies.result_line(self._store.progress, session.daily)
        return ending._replace(note=line, line=line) if line else ending

    def _time_to_beat(self, session: Session) -> int | None:
        board = session.board
        return self._store.records.best_times().get((board.level.name, board.logic)) if board else None

    def _finish(self, session: Session) -> None:
        store, before = self._store, self._time_to_beat(session)
        quicker = session.game.status == "won" and (before is None or session.ms < before)
        beaten = _Beaten(session, before, self.best_replay(session)) if quicker else None
        record, self.analysis, rest = finish_game(store, session)
        self._tasks.start(rest)
        if record:
            self._games[record.id] = record
        if record and record.sets_times and beaten:
            self._beaten = beaten


def _as_recorded(session: Session) -> tuple[int, bool]:
    """Return the time to show at an ending, and whether the game was assisted.

    A win keeps what was recorded for it, however it is reached again. So does a loss that is only redone.
    """
    since_counted = dropwhile(lambda entry: entry.what != "counted", session.log)
    if session.game.status == "lost" and any(entry.what == "move" for entry in since_counted):
        return session.ms, session.assisted
    assisted = False
    for entry in session.log if session.counted == session.game.status else ():
        assisted |= entry.what == "help"
        if entry.what == "counted" and entry.detail == session.counted:
            return entry.ms, assisted
    return session.ms, session.assisted
