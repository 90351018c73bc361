"""RAWVF text replays: `Key: value` lines, the board, then mouse events."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.base.version import __version__
from minewise.engine.bbbv import bbbv
from minewise.engine.game import MINE, Game
from minewise.engine.grid import mine_count
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Move
from minewise.session.replay import Replay
from minewise.storage.formats.imported import Imported, board_of, check_size, plain
from minewise.storage.formats.mouse import MAX_EVENTS, MouseEvent, check_count, replay_job

_SQUARE_SIZE = 16
_MAX_HEADER = 16 * 1024
_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_SIGN = re.compile(r"^[ \t]*+(?:rawvf_version|width)[ \t]*+:", _FLAGS)
_BOARD = re.compile(r"^[ \t]*+board[ \t]*+:[ \t]*+$", _FLAGS)
_LINE = re.compile(r"\S[^\n]*")
_SECONDS = r"-?\d{1,7}+(?:[.,]\d{1,9}+)?"
_PIXELS = r"\([ \t]*+(-?\d{1,9}+)[ \t]++(-?\d{1,9}+)[ \t]*+\)"
_EVENT = re.compile(
    rf"\n[ \t]*+({_SECONDS})[ \t]++(?:([lrm][cr]|sc|cc|pf)[- \t\d]{{1,40}}+{_PIXELS}|mt\b)", _FLAGS
)
_BUTTONS = {"reveal": ("lc", "lr"), "flag": ("rc", "rr"), "cycle": ("rc", "rr"), "chord": ("mc", "mr")}


def is_rawvf(text: str) -> bool:
    head = text[:_MAX_HEADER]
    sign = _SIGN.search(head)
    return sign is not None and ("_" in sign[0] or _BOARD.search(head) is not None)


def read_rawvf(text: str) -> Job[Imported]:
    marker = _BOARD.search(text, 0, _MAX_HEADER)
    if marker is None:
        raise InputError(tr("it is cut short or is no RAWVF replay: there is no “Board:” line"))
    pairs = (line.partition(":") for line in text[: marker.start()].split("\n"))
    header = {key.strip().lower(): value.strip() for key, _, value in pairs}
    if header.get("mode", "").lower() == "cheat" or header.get("level", "").lower() == "marathon":
        raise InputError(tr("games in cheat mode and marathons cannot be replayed"))
    layout = _layout(text, marker.end(), _number(header, "Height"), _number(header, "Width"))
    board = board_of(layout)
    if board.mines != (stated := _number(header, "Mines")):
        raise InputError(
            tr("it states {stated} mines, but the board has {found}", stated=stated, found=board.mines)
        )
    size = _number(header, "SquareSize") if "squaresize" in header else _SQUARE_SIZE
    found = list(islice(_EVENT.finditer(text, marker.end()), MAX_EVENTS + 1))
    check_count(len(found))
    events = [_event(match, size) for match in found]
    marks = "on" in (header.get("marks", "").lower(), header.get("questionmarks", "").lower())
    replay, game = yield from replay_job(layout, events, header.get("player", ""), marks)
    if not replay.moves or (not game.finished and _is_cut(text, header.get("time", ""))):
        raise InputError(tr("it is cut short: its events stop before the game does"))
    return replace(board, replay=replay)


def _number(header: dict[str, str], key: str) -> int:
    value = header.get(key.lower(), "")
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", value[:20]):
        raise InputError(tr("a line “{key}:” with a whole number above 0 is missing", key=key))
    return int(value[:20])


def _layout(text: str, start: int, rows: int, cols: int) -> list[str]:
    check_size(rows, cols)
    layout = ["".join(line[0][: cols * 8].split()) for line in islice(_LINE.finditer(text, start), rows)]
    for number, row in enumerate([*layout, ""][:rows], 1):
        if len(row) != cols or row.strip("*0"):
            raise InputError(
                tr("row {row} of the board is cut short or is not {width} of * and 0", row=number, width=cols)
            )
    return [row.replace("0", ".") for row in layout]


def _milliseconds(seconds: str) -> int:
    return round(float(seconds.replace(",", ".")) * 1000)


def _event(match: re.Match[str], size: int) -> MouseEvent:
    seconds, code, x, y = match.groups()
    if code is None:
        return MouseEvent(_milliseconds(seconds), "mt", 0, 0)
    return MouseEvent(_milliseconds(seconds), code.lower(), int(y) // size, int(x) // size)


def _is_cut(text: str, stated_time: str) -> bool:
    """A game may be left unfinished, but then its file ends on a whole line, at about the stated time.

    With no time stated, a file that ends while the pointer is still travelling is taken as cut.
    """
    if not text.rstrip(" \t\x1a").endswith(("\n", ")")):
        return True
    events = re.findall(rf"^[ \t]*+({_SECONDS})[ \t]++(\w*)", text[-_MAX_HEADER:], _FLAGS)
    if not events:
        return False
    seconds, code = events[-1]
    if re.fullmatch(_SECONDS, stated_time, _FLAGS):
        return _milliseconds(stated_time) > _milliseconds(seconds) + 1000
    return bool(code.lower() == "mv")


def write_rawvf(replay: Replay) -> str:
    layout = replay.layout
    size = (len(layout), len(layout[0]), mine_count(layout))
    levels = (name for name, level in LEVELS.items() if (level.rows, level.cols, level.mines) == size)
    marks = next((move.kind == "cycle" for _, move in replay.moves if move.kind in ("flag", "cycle")), False)
    header = {
        "RawVF_Version": "Rev6",
        "Program": "Minewise",
        "Version": __version__,
        "Player": plain(replay.player),
        "Level": next(levels, "custom").title(),
        "Width": size[1],
        "Height": size[0],
        "Mines": size[2],
        "Marks": "On" if marks else "Off",
        "Time": f"{replay.time_ms / 1000:.3f}",
        "BBBV": bbbv(layout),
        "Mode": "Classic",
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    lines += ["Board:", *(row.replace(".", "0") for row in layout), "Events:"]
    for ms, (kind, row, col) in _without_sweeps(replay):
        seconds = f"{ms / 1000:.3f}"
        if kind == ("flag" if marks else "cycle"):
            marks = not marks
            lines.append(f"{seconds} mt")
        x, y = (place * _SQUARE_SIZE + _SQUARE_SIZE // 2 for place in (col, row))
        lines += [f"{seconds} {code} {col + 1} {row + 1} ({x} {y})" for code in _BUTTONS[kind]]
    return "\n".join(lines) + "\n"


def _without_sweeps(replay: Replay) -> Iterator[tuple[int, Move]]:
    """Other programs have no Open Remaining, so it becomes reveals, with any mine last."""
    game = Game.from_layout(replay.layout)
    for ms, move in replay.moves:
        steps = [move]
        if move.kind == "sweep":
            targets = sorted(game.targets(move), key=lambda index: game.under[index] == MINE)
            steps = [Move("reveal", *divmod(index, game.cols)) for index in targets]
        yield from ((ms, step) for step in steps if game.play(step))
