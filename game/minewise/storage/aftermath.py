"""What a recorded game is still owed: its verdict, its risks, and what the coach learns from it.
A Rush that was cut short is owed its place in the table.

The debt is stored with the record, so whatever a reload or a kill cuts short is done at the next start.
"""

from minewise.base.jobs import Job
from minewise.storage.store import Store

_RUSH_RUNS = "rush:"


def is_owed(store: Store) -> bool:
    return bool(store.records.unreviewed() or store.ongoing.keys(_RUSH_RUNS))


def owed_job(store: Store) -> Job[None]:
    if store.ongoing.keys(_RUSH_RUNS):
        from minewise.coach.modes.rush import count_saved_runs

        count_saved_runs(store.progress, store.ongoing)
    records = store.records
    for game in records.unreviewed():
        yield
        from minewise.coach.analysis.timeline import review_job
        from minewise.coach.modes.drills import harvest_job

        if replay := records.replay(game.id):
            review = yield from review_job(replay)
            records.judge(game.id, review.verdict_kind, review.risked)
            yield from harvest_job(
                replay,
                store.progress,
                game.assisted,
                game=game.id,
                level=game.level,
                logic=game.logic,
                review=review,
            )
        records.reviewed(game.id)
