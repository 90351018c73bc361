"""The games that count: continuing one, finishing one, and recovering one after a crash.

The coach is slow to load and the menu's first frame needs none of it, so each function imports what it uses.
"""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from minewise.base.jobs import Job, SharedJob
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.records import GameRecord
from minewise.storage.store import Store

if TYPE_CHECKING:
    from minewise.coach.analysis.game import Analysis


class Finished(NamedTuple):
    record: GameRecord | None  # The record is None if the game was counted already, or does not count.
    analysis: "SharedJob[Analysis] | None"  # The result card waits on this analysis for its verdict.
    rest: Job[None]  # The caller runs this remaining work between frames.


def finish_game(store: Store, session: Session) -> Finished:
    """Enter a game that has just been won, lost or left.

    The record, the replay and the save are written at once, so that a kill loses nothing. The analysis
    takes many frames, so the record is marked as unreviewed until `rest` has stored what it teaches.
    """
    if session.game.finished:  # A kill must never leave a recorded ending that the save can play on from.
        store.saves.save(session)
    record = store.records.record(session)
    store.saves.save(session)  # The save now notes that the game is counted, so that it counts only once.
    if session.daily and (record or (session.saw_mines and session.started)):
        from minewise.coach.modes import daily

        won = bool(record and record.won)
        daily.note_result(store.progress, session.daily, won, session.ms, session.assisted)
    replay = session.replay()
    analysis = SharedJob(_analyse_job(replay)) if replay else None
    return Finished(record, analysis, _learn_job(store, record, analysis))


def recover(store: Store) -> Job[None]:
    """Mend the files at start-up, and count a game whose ending was saved just before a crash.

    The job that is returned does whatever else a kill or a reload cut short.
    """
    store.mend()
    if (session := store.saves.load()) and session.game.finished:
        store.records.record(session)
        store.saves.save(session)
        if session.daily and not session.saw_mines:
            from minewise.coach.modes import daily

            won = session.game.status == "won"
            if won or daily.result(store.progress, session.daily) is None:
                daily.note_result(store.progress, session.daily, won, session.ms, session.assisted)
    return _catch_up_job(store, store.records.unreviewed())


def digest_job(store: Store) -> Job[None]:
    """Sum up the progress events, if enough have gathered, so that the next start need not read them all."""
    if store.progress.wants_digest:
        from minewise.coach.learner.condensing import condensed_job

        yield from store.progress.digest_job(condensed_job)


def game_to_continue(store: Store) -> Session | None:
    """Return the saved game unless it is over, an untouched Daily, or a past Daily that has been won."""
    session = store.saves.load()
    if session is None or session.game.finished:
        return None
    if day := session.daily:
        from minewise.coach.modes import daily

        over = day != date.fromtimestamp(store.wall_clock()) and daily.is_won(store.progress, day)
        return None if over or not session.game.moves_made else session
    return session


def _analyse_job(replay: Replay) -> "Job[Analysis]":
    yield
    from minewise.coach.analysis.game import analyse_job

    return (yield from analyse_job(replay))


def _learn_job(store: Store, record: GameRecord | None, shared: "SharedJob[Analysis] | None") -> Job[None]:
    """Store a game's verdict, its tries at each skill, its habits and its drills."""
    if record and shared:
        analysis = yield from shared.wait_job()
        from minewise.coach.learner.from_game import learn_from_game_job

        if verdict := analysis.review.verdict_kind:
            store.records.judge(record.id, verdict)
        yield from learn_from_game_job(
            analysis, store.progress, record.assisted, game=record.id, level=record.level, logic=record.logic
        )
    if record:
        store.records.reviewed(record.id)
    yield from digest_job(store)


def _catch_up_job(store: Store, unreviewed: list[GameRecord]) -> Job[None]:
    if store.ongoing.keys("rush:"):
        from minewise.coach.modes.rush import count_saved_runs

        count_saved_runs(store.progress, store.ongoing)
    for record in unreviewed:
        replay = store.records.replay(record.id)
        yield from _learn_job(store, record, SharedJob(_analyse_job(replay)) if replay else None)
    yield from digest_job(store)
