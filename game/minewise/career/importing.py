"""Adding an export to a player's data. Everything is noted on a receipt first, so that it can be undone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from minewise.base.jobs import Job
from minewise.career.own_lessons import Added, add_lessons_job
from minewise.session.session import Session
from minewise.storage.journal import stamp_of
from minewise.storage.records import GameRecord, fold_job, improves
from minewise.storage.saves import dump_save, take_on_help
from minewise.storage.settings import dump_settings
from minewise.storage.store import Store, device_options, untouched
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.parcel import Parcel, parcel_job
from minewise.storage.transfer.receipts import (
    Receipt,
    cleared_journal,
    cleared_journals,
    lesson_hash,
    replay_beside,
    turns,
)

Games = Mapping[str, GameRecord]
# The imported game was taken as the one to continue, or was not because another is under way here.
SaveFate = Literal["taken", "kept", "diverged", ""]
# The imported options were taken, or were not because the player here has chosen their own.
OptionsFate = Literal["taken", "kept", ""]


@dataclass(frozen=True)
class Merged:
    """A summary of what an import added, all of which has reached the disk."""

    games: int
    cleared: int
    progress: int
    lessons: Added
    options: OptionsFate
    save: SaveFate


def import_job(store: Store, path: Path) -> Job[Merged]:
    """Read an export and merge it. Raises InputError; only after NotSaved can anything have changed."""
    parcel = yield from parcel_job(path, store.clock)
    return (yield from merge_job(store, parcel, Receipt.begin(store, path, False), Gauge()))


def merge_job(store: Store, parcel: Parcel, receipt: Receipt, gauge: Gauge) -> Job[Merged]:
    """Merge a parcel into the store. Raises NotSaved; a broken-off merge can be run again or undone."""
    try:
        lines = yield from gauge.stage(store.records.journal.entries_job(), 0.05, 300)
        ours, theirs = (yield from fold_job(lines)), (yield from fold_job(parcel.lines))
        put_away: set[str] = set()
        for journal in cleared_journals(store.records):
            put_away.update(line.id for line in (yield from journal.entries_job()))
        lessons = len(parcel.archive.lessons) if parcel.archive else 0
        lessons_from = 1 - 0.9 * lessons / (lessons + len(theirs) / 10 + 1)
        yield from _note_games_job(receipt, ours, theirs, put_away)
        # Replays go first: once a game is entered, its replay is not looked at again.
        replays = _replays_job(store, parcel, receipt, ours, theirs)
        yield from gauge.stage(replays, 0.7 * lessons_from, len(theirs))
        games = yield from gauge.stage(store.records.merge_job(parcel.lines), 0.9 * lessons_from, 500)
        cleared = yield from _cleared_job(store, parcel, receipt, {*ours, *theirs, *put_away})
        events = yield from gauge.stage(_progress_job(store, parcel, receipt), lessons_from, 300)
        added = Added()
        if lessons:
            added = yield from gauge.stage(_lessons_job(store, parcel, receipt), 1, lessons)
        _merge_work(store, parcel, receipt, ours)
        save = _merge_save(store, parcel.saved, receipt, ours, theirs)
        return Merged(games, cleared, events, added, _merge_options(store, parcel, receipt), save)
    finally:
        parcel.close()


def take_save(store: Store, theirs: Session, receipt: Receipt) -> None:
    """Make an imported game the one to continue, and keep the earlier one for an undo. Raises NotSaved."""
    receipt.note("save", theirs.id, len(turns(theirs)))
    if ours := store.saves.load():
        _write(store, receipt.folder / store.saves.journal.path.name, dump_save(ours))
    _save(store, theirs)


def _note_games_job(receipt: Receipt, ours: Games, theirs: Games, put_away: set[str]) -> Job[None]:
    """Note new and changed games on the receipt, but not those cleared here, which an undo must keep."""
    new = [game for game in theirs.values() if game.id not in ours and game.id not in put_away]
    shared = [game for game in theirs.values() if game.id in ours and ours[game.id].outcome != game.outcome]
    together = yield from fold_job([*(ours[game.id] for game in shared), *shared])
    changed = [game for game in shared if together[game.id] != ours[game.id]]
    yield from receipt.note_job("game", [(game.id, game.outcome, game.at) for game in new + changed])
    yield from receipt.earlier_games.append_job([ours[game.id] for game in changed])


def _replays_job(store: Store, parcel: Parcel, receipt: Receipt, ours: Games, theirs: Games) -> Job[None]:
    for game_id, replay in parcel.replays():
        if replay and game_id in theirs:
            path, known = store.records.replay_path(game_id), ours.get(game_id)
            if improves(theirs[game_id].outcome, known and known.outcome) or stamp_of(path) is None:
                if known and (earlier := store.records.replay_bytes(game_id)):
                    _write(store, receipt.folder / path.name, earlier)
                _write(store, path, replay)
        yield


def _cleared_job(store: Store, parcel: Parcel, receipt: Receipt, known: set[str]) -> Job[int]:
    """Put the parcel's cleared games among the cleared ones here, and return how many were new."""
    fresh = []
    replay_paths: dict[str, Path] = {}
    for folder, lines in parcel.cleared.items():
        journal = cleared_journal(store.records, folder)
        games = [game for game in (yield from fold_job(lines)).values() if game.id not in known]
        known.update(game.id for game in games)
        yield from receipt.note_job("game", [(game.id, game.outcome, game.at) for game in games])
        replay_paths |= {game.id: replay_beside(journal.path, game.id) for game in games}
        fresh.append((journal, games))
    for game_id, replay in parcel.replays() if replay_paths else ():
        if replay and game_id in replay_paths:
            _write(store, replay_paths[game_id], replay)
        yield
    for journal, games in fresh:
        yield from journal.append_job(games)
    return len(replay_paths)


def _progress_job(store: Store, parcel: Parcel, receipt: Receipt) -> Job[int]:
    known = {event["id"] for event in (yield from store.progress.everything_job())}
    yield from receipt.note_job(
        "event", [[event["id"]] for event in parcel.events if event["id"] not in known]
    )
    return (yield from store.progress.merge_job(parcel.events))


def _lessons_job(store: Store, parcel: Parcel, receipt: Receipt) -> Job[Added]:
    def note(data: bytes) -> None:
        receipt.note("lesson", lesson_hash(data))

    return add_lessons_job(store.players.disk, parcel.lessons(), replace=False, before_adding=note)


def _merge_work(store: Store, parcel: Parcel, receipt: Receipt, our_games: Games) -> None:
    """Take the lessons and other work under way that are not under way here too."""
    for key, value in parcel.work.items():
        about_our_game = key.partition(":")[2] in our_games
        if value is not None and store.ongoing.get(key) is None and not about_our_game:
            receipt.note("work", key, value)
            if not store.ongoing.put(key, value):
                raise store.disk.not_saved(store.ongoing.journal.path)


def _merge_options(store: Store, parcel: Parcel, receipt: Receipt) -> OptionsFate:
    ours, theirs = store.settings.load(), parcel.settings
    if theirs is None:
        return ""
    language = theirs.language if ours.language == "auto" else ours.language
    adopted = replace(theirs, **device_options(ours), language=language, welcomed=True)
    differ = replace(adopted, welcomed=ours.welcomed) != ours
    if not untouched(ours):
        return "kept" if differ else ""
    if adopted != ours:
        receipt.note("options", dump_settings(ours).decode(), dump_settings(adopted).decode())
        store.settings.adopt(adopted, parcel.settings_text if receipt.heading.new_player else "")
    return "taken" if differ else ""


def _merge_save(
    store: Store, theirs: Session | None, receipt: Receipt, our_games: Games, their_games: Games
) -> SaveFate:
    ours = store.saves.load()
    fate = _fate(ours, theirs, our_games)
    chosen, other = (theirs, ours) if fate == "taken" else (ours, theirs)
    # Help that the player had in either copy of a game also counts against the copy that goes on.
    if chosen and other and other.id == chosen.id and not chosen.game.finished:
        take_on_help(chosen, [*other.helps, *["known"] * other.game.finished])
    for session in (session for session in (ours, theirs) if session and not session.game.finished):
        for ended in filter(None, (our_games.get(session.id), their_games.get(session.id))):
            if not session.assisted and (ended.assisted or ended.outcome != "left"):
                session.use_help("known")
    if chosen and not chosen.game.finished:
        if fate == "taken":
            take_save(store, chosen, receipt)
        else:
            _save(store, chosen)
    return fate


def _save(store: Store, session: Session) -> None:
    if not store.saves.save(session):
        raise store.disk.not_saved(store.saves.journal.path)


def _write(store: Store, path: Path, data: bytes) -> None:
    if not store.disk.write(path, data, flush=False):
        raise store.disk.not_saved(path)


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
    if ours and (ours.started or ours.game.moves_made) and not ours.game.finished:
        return "kept" if theirs.started else ""
    return "taken"


def _includes(longer: Session, shorter: Session) -> bool:
    """Whether one copy of a game has every move of another. Time spent looking is no move."""
    long, short = turns(longer), turns(shorter)
    if long[: len(short)] == short or short[: len(long)] == long:
        return len(long) >= len(short)
    # The two copies went different ways, but one may still show all that the other does.
    shown = zip(longer.game.cells, shorter.game.cells, strict=True)
    return longer.game.layout == shorter.game.layout and all(cell in (ord("."), own) for own, cell in shown)
