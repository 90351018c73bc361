"""Telling the formats apart, and naming the file in every refusal."""

import os
import re
from dataclasses import replace
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import check_length, decode, read_bytes
from minewise.base.i18n import tr, translatable
from minewise.base.jobs import Job, finish
from minewise.engine.grid import mine_count
from minewise.storage.formats import codes, grids, mbf, mine, rawvf, tatham
from minewise.storage.formats.binary import binary_kind, read_binary
from minewise.storage.formats.imported import Imported, plain
from minewise.storage.formats.remarks import is_row
from minewise.storage.formats.typed import lines_of, without_rules
from minewise.storage.replays import parse_replay

MAX_BYTES = 8 * 1024 * 1024

_BINARY_REPLAYS = ("avf", "rmv", "evf", "evfs", "mvf")
# Each kind of file has a description and an ending.
_KINDS = {
    "avf": (translatable("an AVF replay"), ".avf"),
    "rmv": (translatable("an RMV replay"), ".rmv"),
    "evf": (translatable("an EVF replay"), ".evf"),
    "evfs": (translatable("a set of EVF replays"), ".evfs"),
    "mvf": (translatable("an MVF replay"), ".mvf"),
    "rawvf": (translatable("a RAWVF replay"), ".rawvf"),
    "replay": (translatable("a Minewise replay"), ".json"),
    "mbf": (translatable("an MBF board"), ".mbf"),
    "hex": (translatable("an MBF board"), ".mbf"),
    "mine": (translatable("a .mine position"), ".mine"),
    "grid": (translatable("a text grid"), ".txt"),
    "tatham": (translatable("a Mines game ID"), ".txt"),
    "code": (translatable("a share code"), ".txt"),
}
# These endings promise one kind of file. Under any other, the content decides.
_PROMISED = {f".{kind}": kind for kind in (*_BINARY_REPLAYS, "rawvf", "mbf", "mine")} | {".abf": "mbf"}
_PART_OF_A_PLAYER = translatable(
    "this is one part of a player's data; export the player in Options, and import that file"
)
# These messages are for Minewise's own files that hold nothing to open.
_NOT_FOR_OPENING = {
    "report": translatable(
        "this is a progress report, which holds no games; a teacher reads it with “minewise progress FILE”"
    ),
    **dict.fromkeys(("ongoing", "best-times", "digest", "players", "import"), _PART_OF_A_PLAYER),
}
_OUR_OTHER_FILES = re.compile(rf'"kind":\s*"minewise-({"|".join(_NOT_FOR_OPENING)})"')
_LIKE_A_PATH = re.compile(r"[/\\]|\.\w+$")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_file(path: Path) -> Imported:
    return finish(read_file_job(path))


def read_text(text: str, name: str) -> Imported:
    return finish(read_text_job(text, name))


def read_file_or_code(argument: str) -> Imported:
    """Read what someone typed after a command: a file's name, a share code or a game ID."""
    kind = None if os.path.exists(argument) else _text_kind(argument)
    if kind in ("tatham", "hex") or (
        kind == "code" and ("://" in argument or not _LIKE_A_PATH.search(argument))
    ):
        return read_text(argument, plain(argument, 24))
    return read_file(Path(argument))


def read_file_job(path: Path) -> Job[Imported]:
    found = yield from _naming(str(path), _read_path(path))
    return replace(found, name=plain(path.name))


def read_text_job(text: str, name: str) -> Job[Imported]:
    check_length(name, len(text), MAX_BYTES)
    found = yield from _naming(name, _read_data(text.encode(errors="replace"), "", name))
    return replace(found, name=plain(name))


def _naming(name: str, job: Job[Imported]) -> Job[Imported]:
    try:
        return (yield from job)
    except InputError as error:
        cause = str(error).removeprefix(f"{name}: ")
        raise InputError(f"{plain(name, 4096)}: {cause}") from None


def _read_path(path: Path) -> Job[Imported]:
    return (yield from _read_data(read_bytes(path, MAX_BYTES), path.suffix.lower(), str(path)))


def _read_data(data: bytes, ending: str, name: str) -> Job[Imported]:
    if not data.strip():
        raise InputError(tr("it is empty"))
    kind = "mbf" if mbf.is_mbf(data) else binary_kind(data)
    text = "" if kind else decode(data, name, salvage=True)  # A replay may name its player in any code page.
    kind, promised = kind or _text_kind(text), _PROMISED.get(ending)
    if other := _OUR_OTHER_FILES.search(text[:400]):
        raise InputError(tr(_NOT_FOR_OPENING[other[1]]))
    if kind and promised and _KINDS[kind][1] != _KINDS[promised][1]:
        what, right = _KINDS[kind]
        raise InputError(
            tr(
                "this is {what}, so its name should end in {right}, not {wrong}",
                what=tr(what),
                right=right,
                wrong=ending,
            )
        )
    kind = kind or promised
    if kind is None:
        raise InputError(tr("this is no board, position, replay or share code that Minewise knows"))
    if kind in _BINARY_REPLAYS:
        return (yield from read_binary(data, kind))
    if kind == "mbf":
        return mbf.read_mbf(data)
    return (yield from _read_text(text, kind, name))


def _text_kind(text: str) -> str | None:
    if rawvf.is_rawvf(text):
        return "rawvf"
    if _NOT_TEXT.search(text):
        return None
    if text.lstrip().startswith("{") and '"' in text[:200]:
        return "replay"
    lines = lines_of(text)
    has_rows, has_code, has_id = any(map(is_row, lines)), codes.has_code(lines), tatham.find_ids(lines)
    has_total = any(grids.total_on(line) is not None for line in lines)
    has_layout = any("*" in line.squares and is_row(line) for line in lines)
    if has_total and (has_rows or not (has_code or has_id)):
        return "grid"
    if "*" not in text and any(mine.HEADER.fullmatch(line.squares) for line in lines):
        return "mine"
    if has_id and not has_layout:
        return "tatham"
    if mbf.hex_words(without_rules(lines)):
        return "hex"
    if has_code and not has_layout:
        return "code"
    return "grid" if has_rows or any(line.squares.count(".") > 2 for line in lines) else None


def _read_text(text: str, kind: str, name: str) -> Job[Imported]:
    if kind == "rawvf":
        return (yield from rawvf.read_rawvf(text))
    if kind == "replay":
        replay = parse_replay(text, name)
        return Imported(layout=replay.layout, mines=mine_count(replay.layout), replay=replay)
    lines = lines_of(text)
    if kind == "code":
        return (yield from codes.read_code(lines))
    if kind == "mine":
        return mine.read_mine(lines, ends_a_line=text.endswith("\n"))
    if kind == "grid":
        return (yield from grids.read_grid(lines))
    return mbf.read_hex(without_rules(lines)) if kind == "hex" else tatham.read_id(lines)
