"""Each parser: sound files to damage, what must hold of anything that it reads, and outsized files."""

import base64
import io
import json
import re
import shutil
import zipfile
import zlib
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

import scripted_players
from fuzzing import picture_files, samples
from fuzzing.damage import reseal_code, reseal_journal
from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES
from minewise.base.jobs import finish
from minewise.base.resources import LESSONS
from minewise.career import standings
from minewise.career.games import recover
from minewise.career.hand_ins import MAX_REPORT_BYTES, read_report
from minewise.career.importing import import_job
from minewise.coach.analysis.game import analyse_job
from minewise.coach.learner import deck
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.loader import load_lesson
from minewise.coach.lessons.notebook import Notebook
from minewise.coach.modes import daily, rush
from minewise.coach.next import next_step
from minewise.commands import progress as progress_command
from minewise.engine.game import Game
from minewise.engine.grid import POSITION_CHARACTERS, measure
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.storage import formats
from minewise.storage import progress as progress_events
from minewise.storage.codec import MAX_LINE_BYTES
from minewise.storage.digest import read_digest
from minewise.storage.formats.mouse import MAX_EVENTS
from minewise.storage.formats.rawvf import MAX_GAMES
from minewise.storage.formats.reading import MAX_BYTES
from minewise.storage.formats.typed import MAX_CHARACTERS, MAX_LINES
from minewise.storage.journal import MAX_JOURNAL_BYTES
from minewise.storage.ongoing import MAX_ONGOING_BYTES
from minewise.storage.replays import dump_replay
from minewise.storage.saves import MAX_SAVE_BYTES, dump_save, parse_save
from minewise.storage.settings import dump_settings, parse_settings
from minewise.storage.transfer.receipts import receipts
from minewise.storage.transfer.undoing import undo_job

Cases = Mapping[str, Callable[[], bytes]]


@dataclass(frozen=True)
class Target:
    name: str
    file: str
    read: Callable[[Path], object]  # Raises InputError to refuse.
    samples: Sequence[bytes]
    past_limits: Cases = field(default_factory=dict)
    within_limits: Cases = field(default_factory=dict)  # The costliest files that we can think of.
    reseal: Callable[[bytes], bytes] = bytes


def read_board(path: Path) -> None:
    found = formats.read_file(path)
    if found.position:
        measure(found.position, POSITION_CHARACTERS, "position")
        return
    assert found.layout and Game.from_layout(found.layout).mines == found.mines
    assert not found.opening or found.layout[found.opening[0]][found.opening[1]] == "."
    if found.replay:
        assert (
            found.replay.played().moves_made == len(found.replay.moves) and found.replay.player.isprintable()
        )
        assert sum(press.moves for press in found.replay.presses) == len(found.replay.moves)
        figures_of(found.replay)
        formats.write_rawvf(found.replay)


def read_home(path: Path) -> None:
    """Start on a data folder, and use all that it holds. A notice to the player is a refusal."""
    store = samples.open_store(path.parent)
    settings = store.settings.load()
    assert parse_settings(dump_settings(settings).decode(), "") == (settings, None)
    recover(store)
    if session := store.saves.load():
        again, damage = parse_save(dump_save(session), "", store.clock)
        assert again and not damage and again.game.position() == session.game.position()
    store.records.unreviewed()
    assert store.players.named(store.player.name) and path.parent in store.settings.path.parents
    for games in standings.by_category(store.records.games()).values():
        standings.standing(games)
    progress = store.progress
    for card in deck.due(progress, samples.NOW + 10**8)[:2]:
        assert card.lesson or card.posed()
        deck.note_answer(progress, card, "1-1", True, 3000, samples.NOW)
    next_step(progress, samples.NOW)
    rush.high_scores(progress)
    daily.result_line(progress, samples.DAY)
    if store.disk.notices:
        raise InputError(store.disk.notices[0])


def read_summary(path: Path) -> None:
    """It is read only beside records."""
    path.with_name("records.jsonl").write_bytes(samples.stored("records.jsonl")[0])
    read_home(path)


def read_work_in_progress(path: Path) -> None:
    store, lesson = samples.open_store(path.parent), samples.own_lesson()
    finish(Notebook(f"own/{lesson.id}", store.progress, store.ongoing).resume_job(lesson, LessonContext()))
    rush.count_saved_runs(store.progress, store.ongoing)
    if store.disk.notices:
        raise InputError(store.disk.notices[0])
    read_home(path)


def read_beside_its_journals(path: Path) -> None:
    """The game says nothing of a digest that it cannot use, so that is the refusal here."""
    for name in ("progress.jsonl", "skills.jsonl"):
        shutil.copy(samples.WITH_PLAYERS / name, path.parent)
    usable = read_digest(path, 2, progress_events.CODEC.load)
    read_home(path)
    if not usable:
        raise InputError(f"{path.name}: ignored")


def repeated(unit: bytes, size: int, head: bytes = b"", tail: bytes = b"") -> Callable[[], bytes]:
    """A file of at most `size` bytes."""
    return lambda: head + unit * ((size - len(head) - len(tail)) // len(unit)) + tail


def fillings(size: int, head: bytes, units: Sequence[bytes], tail: bytes = b"") -> Cases:
    return {f"{size} bytes of {unit.hex()}": repeated(unit, size, head, tail) for unit in units}


def _board(
    name: str, file: str, texts: Sequence[str | bytes], units: Sequence[bytes], **more: Cases
) -> Target:
    files = [text.encode() if isinstance(text, str) else text for text in texts]
    return Target(
        name,
        file,
        read_board,
        files,
        {"too large": repeated(files[0], MAX_BYTES * 2), **more.get("past", {})},
        {**fillings(MAX_CHARACTERS, files[0][:6], units), **fillings(MAX_BYTES, files[0][:6], units)}
        | dict(more.get("within", {})),
        reseal_code if name == "share-code" else bytes,
    )


def _boards() -> list[Target]:
    replay = samples.replay()
    layout, game = replay.layout, replay.played()
    game.undo()
    position, mbf, rawvf = game.position(), formats.write_mbf(layout), formats.write_rawvf(replay)
    spaced = "A title\n" + formats.write_position([" ".join(row) for row in position], 10)
    grids = [formats.write_layout(layout), formats.write_position(position, 10), spaced]
    numbered = (
        f"{n} | {' '.join(row.replace('.', '#').replace('0', '-'))}" for n, row in enumerate(position)
    )
    array = [[int(shown) if shown.isdigit() else 10 + (shown == "F") for shown in row] for row in position]
    grids += ["\n".join(["mines: 10", "0 1 2 3 4 5 6 7 8", *numbered]), f"mines = 10\nboard = {array}"]
    codes = [formats.share_code(layout, samples.OPENING), formats.board_code(samples.BOARD, samples.OPENING)]
    too_long = {
        "too long": repeated(b".", MAX_CHARACTERS + 1),
        "too many lines": repeated(b".\n", 2 * MAX_LINES + 2),
    }
    return [
        _board(
            "grid",
            "a.txt",
            grids,
            [b".", b" ", b"1 ", b"\r", b"\n", "ﷺ".encode(), b"mines", b"." * 20 + b"\n", b"[[1],", b"1 , "],
            past=too_long,
        ),
        _board("mine", "a.mine", [formats.write_mine(position, 10)], [b"H", b"1x", b"H" * 20 + b"\n"]),
        _board("mbf", "a.mbf", [mbf, mbf.hex(" ")], [b"\0", b"\x03", b"00 ", b"[0|"]),
        _board(
            "game-id",
            "a.txt",
            ["9x9:7,8,mc0d6254bc6da9d1f40490", "5x4n3a:u05001", "Try `5x4%3A4,1,m5dd54`."],
            [b"f", b"1,", b"1x1:a ", b"%3", b"f" * 20 + b"\n"],
        ),
        _board("share-code", "a.txt", codes, [b"Z", b"MW1 ", b"-"]),
        _rawvf(rawvf.encode()),
        _hand(scripted_players.Player(samples.BOARD.level, 5, "chords").play()),
        _board(
            "replay",
            "a.json",
            [dump_replay(replay)],
            [b"[", b"9"],
            past={"too deep": repeated(b"[", 100_000, b'{"a":')},
            within={"most moves": _endless_replay},
        ),
    ]


def _rawvf(sample: bytes) -> Target:
    head, flag = sample.partition(b"Events:")[0], b"1 rc (1 1)\n"
    past = {
        "too many events": lambda: head + flag * (MAX_EVENTS + 1),
        "too many games": lambda: head * (MAX_GAMES + 1),
    }
    within = {
        "most events": lambda: head + flag * MAX_EVENTS,
        **fillings(
            MAX_BYTES, head, [b"\n", b" ", b"\n1 ", b"1 lc 1\n", b"1 mv (1 1)\n1 mv (2 2)\n", b"closed 1 1\n"]
        ),
        "most games": lambda: sample * MAX_GAMES,
    }
    begun_open = sample.replace(b"Events:\n", b"Events:\nflag 1 1\nclosed 2 2\n0.000 start\n")
    sounds = [sample, begun_open, b"SuperClick: On\n" + sample + b"Description:\n" + begun_open]
    return _board("rawvf", "a.rawvf", sounds, [], past=past, within=within)


def _hand(replay: Replay) -> Target:
    """The hand is damaged in the open and then packed, or its checksum would hide every check behind it."""
    document = json.loads(dump_replay(replay))

    def packed(hand: bytes) -> bytes:
        return json.dumps(document | {"hand": base64.b64encode(zlib.compress(hand)).decode()}).encode()

    def read(path: Path) -> None:
        read_board(path)
        assert (found := formats.read_file(path).replay)
        assert all(saving.ms <= found.time_ms for saving in finish(analyse_job(found)).speed.habits)

    sample = zlib.decompress(base64.b64decode(document["hand"]))
    past = {"a bomb": lambda: packed(b"[[" + b"[0,0,0]," * 10**7), "too deep": lambda: packed(b"[" * 100_000)}
    return Target("hand", "a.json", read, [sample], past, {}, packed)


def _endless_replay() -> bytes:
    document = json.loads(dump_replay(samples.replay())) | {"moves": [[0, "flag", 0, 0]] * (MAX_BYTES // 16)}
    return json.dumps(document, separators=(",", ":")).encode()


def _toml(
    name: str, file: str, read: Callable[[Path], object], files: Sequence[bytes], *units: bytes
) -> Target:
    past = {
        "too large": repeated(b"#\n", MAX_TOML_BYTES + 2),
        **fillings(MAX_TOML_BYTES, b"a = ", [b"[", b"{a=", b"9"]),
        "a deep key": repeated(b"a.", MAX_TOML_BYTES, b"", b"a = 1"),
        "a deep quoted key": repeated(b'"=".', MAX_TOML_BYTES, b"", b"a = 1"),
        "a deep inline key": repeated(b"a.", MAX_TOML_BYTES, b"b = {", b"a = 1}"),
        "a deep heading": repeated(b"a.", MAX_TOML_BYTES, b"[", b"a]"),
    }
    keys = b"".join(b"key%d = 1\n" % number for number in range(MAX_TOML_BYTES // 14))
    within = {
        "most keys": lambda: keys,
        **fillings(MAX_TOML_BYTES, b"", [b" ", b"\n", b"a", b"\r", b"[[a]]\n", *units]),
    }
    return Target(name, file, read, files, past, within)


def _journal(name: str, file: str, limit: int, read: Callable[[Path], object] = read_home) -> Target:
    files = samples.stored(file)
    head = files[0].partition(b"\n")[0] + b"\n"
    past = {
        "too large": repeated(b"\n", limit + 1),
        "too deep": lambda: reseal_journal(head + b'["00000000",%s]\n' % (b"[" * 100_000)),
        "too long a line": lambda: reseal_journal(head + b'["00000000","%s"]\n' % (b"a" * MAX_LINE_BYTES)),
    }
    within = fillings(min(limit, MAX_SAVE_BYTES), head, [b"\n", b"x\n", b'["\n'])
    return Target(name, file, read, files, past, within, reseal_journal)


def read_export(path: Path) -> None:
    """A refusal must have changed nothing, and all that is merged must be sound."""
    home = path.with_name("home")
    try:
        finish(import_job(samples.open_store(home), path))
    except InputError:
        assert not home.exists() or not any(home.iterdir())
        raise
    try:
        read_home(home / "any")
    except InputError as error:
        raise AssertionError("the import stored a damaged file") from error


def read_receipt(path: Path) -> None:
    """Undo the import in the frozen data folder by this receipt. The player's own game must stay."""
    home = shutil.copytree(samples.WHOLE_PLAYER, path.with_name("home"))
    shutil.move(path, home / "imports" / "1" / path.name)
    store = samples.open_store(home)
    finish(undo_job(store, receipts(store)[0]))
    assert 8 in [game.number for game in store.records.games()]
    if store.disk.notices:
        raise InputError(store.disk.notices[0])


def _packed(members: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _export() -> Target:
    """It is damaged as one text, with a line between its members, and zipped afterwards."""
    members = samples.exported()

    def zipped(text: bytes) -> bytes:
        parts = re.split(rb"\n@@ ([ -~]+)\n", reseal_journal(text))
        return _packed({name.decode(): data for name, data in zip(parts[1::2], parts[2::2], strict=True)})

    def swollen(name: str, make: Callable[[], bytes]) -> Callable[[], bytes]:
        return lambda: _packed(members | {name: make()})

    past = {
        "a zip bomb": swollen("records.jsonl", repeated(b"\n", MAX_JOURNAL_BYTES + 1)),
        "too deep": swollen("manifest.json", repeated(b"[", 4000)),
        "too many names": lambda: _packed({f"{number:01000}": b"" for number in range(15_000)}),
    }
    within = {
        f"records of {unit.hex()}": swollen("records.jsonl", repeated(unit, MAX_JOURNAL_BYTES))
        for unit in (b"\n", b'["\n', b"x")
    }
    text = b"".join(b"\n@@ %s\n%s" % (name.encode(), data) for name, data in members.items())

    def reseal(data: bytes) -> bytes:
        return data if data.startswith(b"PK") else zipped(data)

    return Target("export", "a.minewise", read_export, [text, text, _packed(members)], past, within, reseal)


def read_report_as_a_table(path: Path) -> None:
    read_report(path, path.name)
    for form in ("text", "csv", "json"):
        with redirect_stdout(io.StringIO()) as printed:
            assert not progress_command.run(
                Namespace(files=[path], output=None, csv=form == "csv", json=form == "json")
            )
        assert "\x1b" not in printed.getvalue() and printed.getvalue().encode()


def _report() -> Target:
    files = samples.stored("report.json")
    past = {"too large": repeated(b" ", MAX_REPORT_BYTES + 1, files[0]), "too deep": repeated(b"[", 100_000)}
    stars = b"".join(b'"%d": 1,' % number for number in range(MAX_REPORT_BYTES // 14))
    within = {"most lessons": lambda: files[0].replace(b'"stars": {', b'"stars": {' + stars)}
    return Target("report", "report.json", read_report_as_a_table, files, past, within)


def _digest() -> Target:
    def reseal(data: bytes) -> bytes:
        header, _, body = data.partition(b"\n")
        return re.sub(rb'(?<="crc": )\d+', b"%d" % zlib.crc32(body.rstrip(b"\n")), header) + b"\n" + body

    sample = (samples.WITH_PLAYERS / "digest.json").read_bytes()
    past = {"too deep": repeated(b"[", 100_000, sample.partition(b"\n")[0] + b"\n")}
    return Target("digest", "digest.json", read_beside_its_journals, [sample], past, reseal=reseal)


def _picture() -> Target:
    past, within = picture_files.PAST_LIMITS, picture_files.WITHIN_LIMITS
    read, reseal = picture_files.read_picture, picture_files.reseal_png
    return Target("picture", "a.png", read, picture_files.sound(), past, within, reseal)


def targets() -> list[Target]:
    lessons = [path.read_bytes() for path in sorted(LESSONS.glob("*.toml"))]
    return [
        *_boards(),
        _toml("lesson", "a.toml", load_lesson, lessons, b"[[board]]\n", b"a."),
        _toml("settings", "settings.toml", read_home, samples.stored("settings.toml")),
        _journal("save", "save.jsonl", MAX_SAVE_BYTES),
        _journal("records", "records.jsonl", MAX_JOURNAL_BYTES),
        _journal("progress", "progress.jsonl", MAX_JOURNAL_BYTES),
        _journal("best-times", "best-times.jsonl", MAX_JOURNAL_BYTES, read_summary),
        _journal("ongoing", "ongoing.jsonl", MAX_ONGOING_BYTES, read_work_in_progress),
        _journal("receipt", "receipt.jsonl", MAX_JOURNAL_BYTES, read_receipt),
        _journal("players", "players.jsonl", MAX_JOURNAL_BYTES),
        _digest(),
        _export(),
        _report(),
        _picture(),
    ]
