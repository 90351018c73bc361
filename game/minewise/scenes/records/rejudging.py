"""Judging stored losses again, since an earlier release or another device may have had an older judge."""

from collections.abc import Callable
from contextlib import suppress

from minewise.base.errors import InputError
from minewise.base.jobs import Job
from minewise.coach.analysis.game import verdict_job
from minewise.storage.records import GameRecord, RecordsEntry
from minewise.storage.store import Store

JUDGE_EDITION = 1  # Raise this whenever a change to the judge can change a verdict.
_KEY = "judged"
_LOSSES_PER_BOOKMARK = 20


def rejudge_job(
    store: Store, games: list[GameRecord], changed: Callable[[GameRecord, str], object]
) -> Job[None]:
    """Call `changed` with each loss whose verdict is wrong, and the right one.

    The records only grow, so a bookmark in them keeps any loss from being looked at twice.
    """
    lines = list((yield from store.records.journal.entries_job()))
    losses = {game.id: game for game in games if game.outcome == "lost"}
    looked_at = 0
    for place in range(_lines_judged(store.ongoing.get(_KEY), lines), len(lines)):
        line = lines[place]
        if isinstance(line, GameRecord) and (game := losses.pop(line.id, None)):
            yield
            with suppress(InputError):  # A missing or damaged replay is reported when its game is opened.
                verdict = yield from verdict_job(store.records.read_replay(game.id))
                if verdict and verdict.kind != game.verdict:
                    changed(game, verdict.kind)
            looked_at += 1
        if looked_at == _LOSSES_PER_BOOKMARK or (looked_at and place == len(lines) - 1):
            store.ongoing.put(_KEY, [JUDGE_EDITION, place + 1, line.id])
            looked_at = 0


def _lines_judged(bookmark: object, lines: list[RecordsEntry]) -> int:
    """Read the bookmark, which holds only for this judge and only if the records have not been rewritten."""
    match bookmark:
        case [edition, int(count), last] if edition == JUDGE_EDITION and 0 < count <= len(lines):
            return count if lines[count - 1].id == last else 0
    return 0
