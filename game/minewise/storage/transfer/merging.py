"""Adding a parcel to a player's data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from minewise.base.jobs import Job
from minewise.session.session import Session
from minewise.storage.help_taken import take_on_help
from minewise.storage.journal import stamp_of
from minewise.storage.own_lessons import Added, add_lessons_job
from minewise.storage.records import GameRecord, fold_job, improves
from minewise.storage.settings import Settings, dump_settings
from minewise.storage.store import Store, device_options, untouched
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.parcel import Parcel, parcel_job

Games = Mapping[str, GameRecord]
# The parcel's game is now the one to continue, or could not be since another is under way here.
SaveFate = Literal["taken", "kept", "diverged", ""]


@dataclass(frozen=True)
class Merged:
    """All that it counts has reached the disk."""

    games: int
    progress: int
    lessons: Added
    settings: Settings | None  # Adopted, since the options here were never changed.
    save: SaveFate


def import_job(store: Store, path: Path) -> Job[Merged]:
    """Raises InputError. Unless that is NotSaved, nothing has changed."""
    return (yield from merge_job(store, (yield from parcel_job(path, store.clock))))


def merge_job(store: Store, parcel: Parcel, gauge: Gauge | None = None) -> Job[Merged]:
    """Raises NotSaved. A merge that fails or is cut short can simply be run again."""
    gauge = gauge or Gauge()
    try:
        lines = yield from gauge.stage(store.records.journal.entries_job(), 0.05, 300)
        ours, theirs = (yield from fold_job(lines)), (yield from fold_job(parcel.lines))
        lessons = len(parcel.archive.lessons) if parcel.archive else 0
        lessons_from = 1 - 0.9 * lessons / (lessons + len(theirs) / 10 + 1)
        # Replays go first: once a game is entered, its replay is not looked at again.
        replays = _replays_job(store, parcel, ours, theirs)
        yield from gauge.stage(replays, 0.7 * lessons_from, len(theirs))
        games = yield from gauge.stage(store.records.merge_job(parcel.lines), 0.9 * lessons_from, 500)
        events = yield from gauge.stage(store.progress.merge_job(parcel.events), lessons_from, 300)
        added = Added(0, 0)
        if lessons:
            added = yield from gauge.stage(add_lessons_job(store.players.disk, parcel.lessons()), 1, lessons)
        save = _merge_save(store, parcel.saved, ours, theirs)
        return Merged(games, events, added, _merge_settings(store, parcel.settings), save)
    finally:
        parcel.close()


def _replays_job(store: Store, parcel: Parcel, ours: Games, theirs: Games) -> Job[None]:
    for game_id, replay in parcel.replays():
        if replay and game_id in theirs:
            path, known = store.records.replay_path(game_id), ours.get(game_id)
            wanted = improves(theirs[game_id].outcome, known and known.outcome) or stamp_of(path) is None
            if wanted and not store.disk.write(path, replay, flush=False):
                raise store.disk.not_saved(path)
        yield


def _merge_settings(store: Store, theirs: Settings | None) -> Settings | None:
    ours = store.settings.read()
    if theirs is None or not untouched(ours):
        return None
    language = theirs.language if ours.language == "auto" else ours.language
    adopted = replace(theirs, **device_options(ours), language=language, welcomed=True)
    if adopted != ours and not store.disk.write(store.settings.path, dump_settings(adopted)):
        raise store.disk.not_saved(store.settings.path)
    return adopted


def _merge_save(store: Store, theirs: Session | None, our_games: Games, their_games: Games) -> SaveFate:
    ours = store.saves.load()
    fate = _fate(ours, theirs, our_games)
    chosen, other = (theirs, ours) if fate == "taken" else (ours, theirs)
    if chosen is None or chosen.game.finished:
        return fate
    # What either copy of a game showed the player helps the copy that goes on.
    if other and other.id == chosen.id:
        take_on_help(chosen, [*other.helps, *["known"] * other.game.finished])
    for ended in filter(None, (our_games.get(chosen.id), their_games.get(chosen.id))):
        if not chosen.assisted and (ended.assisted or ended.outcome != "left"):
            chosen.use_help("known")
    if not store.saves.save(chosen):
        raise store.disk.not_saved(store.saves.journal.path)
    return fate


def _fate(ours: Session | None, theirs: Session | None, our_games: Games) -> SaveFate:
    recorded = theirs and our_games.get(theirs.id)
    if theirs is None or (recorded and recorded.won):
        return ""
    if ours and ours.id == theirs.id:
        if _includes(ours, theirs):
            return ""
        return "taken" if _includes(theirs, ours) else "diverged"
    if recorded and not theirs.counted:
        return ""
    if ours and ours.game.moves_made and not ours.game.finished:
        return "kept" if theirs.started else ""
    return "taken"


def _includes(longer: Session, shorter: Session) -> bool:
    """Whether one copy of a game has every move of another. Time spent looking is no move."""
    long, short = (
        [(entry.what, entry.detail) for entry in session.log if entry.what in ("move", "undo", "redo")]
        for session in (longer, shorter)
    )
    if long[: len(short)] == short or short[: len(long)] == long:
        return len(long) >= len(short)
    # They went different ways, but one may still show all that the other does.
    shown = zip(longer.game.cells, shorter.game.cells, strict=True)
    return longer.game.layout == shorter.game.layout and all(cell in (ord("."), own) for own, cell in shown)
