"""Undoing an import: subtract what its receipt lists, so that whatever was played since stays."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from minewise.base.files import MAX_TOML_BYTES, bytes_if_readable, read_bytes
from minewise.base.jobs import Job
from minewise.storage import records
from minewise.storage.backups import backups
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.replays import MAX_REPLAY_BYTES
from minewise.storage.saves import MAX_SAVE_BYTES, parse_save, take_on_help
from minewise.storage.settings import parse_settings
from minewise.storage.store import Store
from minewise.storage.transfer.receipts import (
    Receipt,
    RecordsJournal,
    cleared_journal,
    lesson_hash,
    receipts,
    replay_beside,
    turns,
)

T = TypeVar("T")


def undo_job(store: Store, receipt: Receipt) -> Job[bool]:
    """Take away what an import added, and return whether that leaves the player with nothing.

    Raises NotSaved. The receipt goes last, so an undo that fails or is cut short can be run again.
    """
    yield from receipt.journal.entries_job()
    if fault := receipt.journal.fault:
        raise fault
    games = set(map(tuple, receipt.noted("game")))
    gone = {game_id for game_id, _, _ in games}
    # An import that was cut short may have left replays in a backup that has no records yet.
    folders = [folder.name for folder in store.disk.home.glob("backups/records-*")]
    for journal in (store.records.journal, *(cleared_journal(store.records, name) for name in folders)):
        gone -= yield from _remove_games_job(store.records, journal, games, receipt)
    events = {event_id for (event_id,) in receipt.noted("event")}
    for progress in store.progress.journals:
        # An event that the coach has since made from an imported game has that game's id within its own.
        entries = yield from progress.entries_job()
        kept = [at for at in entries if at["id"] not in events and gone.isdisjoint(at["id"].split("-"))]
        if len(kept) < len(entries):
            _erase(store.disk, store.disk.home / "digest.json")
            _rewrite(store.disk, progress, kept)
            store.progress.forget()
    for key, value in receipt.noted("work"):
        if store.ongoing.get(key) == value:
            store.ongoing.drop(key)
    yield from _remove_lessons_job(store, {digest for (digest,) in receipt.noted("lesson")})
    _restore_options(store, receipt)
    _restore_save(store, receipt)
    _erase(store.disk, receipt.folder)
    journals = store.records.journal, *store.progress.journals
    left = any(journal.entries() for journal in journals) or backups(store.records) or receipts(store)
    saved = store.saves.load()
    return not (left or store.ongoing.keys("") or (saved and saved.game.moves_made))


def _remove_games_job(
    stored: records.Records, journal: RecordsJournal, games: set[tuple[Any, ...]], receipt: Receipt
) -> Job[set[str]]:
    """Remove the imported games from one file of records, and return the ids of those that remain."""

    def imported(line: records.RecordsEntry) -> bool:
        return isinstance(line, records.GameRecord) and (line.id, line.outcome, line.at) in games

    disk, lines = stored.disk, (yield from journal.entries_job())
    if journal.fault:
        raise journal.fault
    earlier = yield from records.fold_job(receipt.earlier_games.entries())
    if touched := {line.id for line in lines if imported(line)}:
        own = {line.id for line in lines if isinstance(line, records.GameRecord) and not imported(line)}
        # Restoring cleared records folds the player's own entry for a game into the imported one.
        folded_in = [earlier[game_id] for game_id in (touched - own) & earlier.keys()]
        _rewrite(disk, journal, [line for line in lines if line.id in own and not imported(line)] + folded_in)
        stored.forget()
    remaining = yield from records.fold_job((yield from journal.entries_job()))
    for game_id, _, _ in games:
        replay, replaced = replay_beside(journal.path, game_id), receipt.folder / f"{game_id}.json"
        before = earlier.get(game_id)
        if game_id not in remaining:
            _erase(disk, replay)
        elif before and before.outcome == remaining[game_id].outcome and replaced.exists():
            _copy(disk, replaced, replay)
        yield
    return set(remaining)


def _remove_lessons_job(store: Store, hashes: set[str]) -> Job[None]:
    for path in list(store.lesson_folder.glob("*")) if hashes else ():
        if lesson_hash(bytes_if_readable(path, MAX_TOML_BYTES)) in hashes:
            _erase(store.players.disk, path)
        yield


def _restore_options(store: Store, receipt: Receipt) -> None:
    """Put back each option that still has the value that the import gave it."""
    for texts in receipt.noted("options"):
        before, after = (vars(parse_settings(text, receipt.journal.path)[0]) for text in texts)
        now = store.settings.load()
        restored = {option: before[option] for option, value in vars(now).items() if value == after[option]}
        store.settings.save(replace(now, **restored))


def _restore_save(store: Store, receipt: Receipt) -> None:
    """Put back the earlier game under way, unless the player has played on in the imported one."""
    now = store.saves.load()
    if now is None or [now.id, len(turns(now))] not in receipt.noted("save"):
        return
    path = receipt.folder / store.saves.journal.path.name
    earlier = parse_save(read_bytes(path, MAX_SAVE_BYTES), path, store.clock)[0] if path.exists() else None
    if earlier and earlier.id == now.id and not earlier.game.finished:
        # The player may have seen the squares that the further copy opened, and that is help.
        take_on_help(earlier, [*now.helps, "known"])
    if earlier is None:
        _rewrite(store.disk, store.saves.journal, [])
        store.saves.forget()
    elif not store.saves.save(earlier):
        raise store.disk.not_saved(store.saves.journal.path)


def _rewrite(disk: Disk, journal: Journal[T], entries: list[T]) -> None:
    """Replace a journal's entries, or change nothing and raise NotSaved."""
    disk.retry()
    if journal.behind:
        raise disk.not_saved(journal.path)
    if not entries:
        _erase(disk, journal.path)
    elif not journal.replace(entries):
        disk.drop_held(journal.path)
        journal.forget()
        raise disk.not_saved(journal.path)
    journal.forget()


def _erase(disk: Disk, path: Path) -> None:
    if not disk.erase(path):
        raise disk.not_saved(path)


def _copy(disk: Disk, replay: Path, target: Path) -> None:
    if not disk.write(target, read_bytes(replay, MAX_REPLAY_BYTES)):
        raise disk.not_saved(target)
