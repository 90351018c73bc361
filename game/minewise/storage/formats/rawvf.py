"""Reading RAWVF text replays: `Key: value` lines, the board, then events. A file may hold several games."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.game import Status
from minewise.engine.grid import split_rows, uncovered
from minewise.session.hand import PIXELS
from minewise.session.replay import Replay
from minewise.storage.formats.imported import Imported, board_of, check_size, plain
from minewise.storage.formats.mouse import MAX_EVENTS, MouseEvent, check_count, replay_job

HAND_KEY = "MinewiseHand"  # This header line of ours marks a game with no pointer or no record of clicks.
FAIR_MODE = "Fair"  # This `Mode` of ours stops sites from ranking such a game as Classic.
MAX_GAMES = 1000

_MAX_HEADER = 16 * 1024
_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_SIGN = re.compile(r"^[ \t]*+(?:rawvf_version|width)[ \t]*+:", _FLAGS)
_BOARD = re.compile(r"^[ \t]*+board[ \t]*+:[ \t]*+$", _FLAGS)
_HEADER_LINE = re.compile(r"\n[ \t]*+(?:description|rawvf_version|width|height|mines|board)[ \t]*+:", _FLAGS)
_ANY_KEY = re.compile(r"[ \t]*+(?:[a-z]\w*+[ \t]*+:.*)?", _FLAGS)
_LINE = re.compile(r"\S[^\n]*")
_SECONDS = r"-?\d{1,7}+(?:[.,]\d{1,9}+)?"
_PIXELS = r"\([ \t]*+(-?\d{1,9}+)[ \t]++(-?\d{1,9}+)[ \t]*+\)"
_EVENT = re.compile(
    rf"\n[ \t]*+({_SECONDS})[ \t]++(?:([lrm][cr]|mv|sc|cc|pf)[- \t\d]{{1,40}}+{_PIXELS}|mt\b)", _FLAGS
)
_BUTTON = re.compile(r"[ \t](?:[lrm][cr]|sc|cc|pf|mt)\b", _FLAGS)
_TIMED = rf"\n[ \t]*+({_SECONDS})[ \t]++"
_START = re.compile(rf"{_TIMED}start\b", _FLAGS)
_FIRST_ACT = re.compile(rf"{_TIMED}(?:start|[lrm][cr]?|cc|sc|pf)\b", _FLAGS)
_BOARD_EVENT = re.compile(
    rf"\n[ \t]*+(?:{_SECONDS}[ \t]++)?(number[0-8]|flag|closed)[ \t]++(\d{{1,9}}+)[ \t]++(\d{{1,9}}+)", _FLAGS
)
_PREFERRED: tuple[Status, ...] = ("won", "lost", "playing", "ready")


def is_rawvf(text: str) -> bool:
    head = text[:_MAX_HEADER]
    sign = _SIGN.search(head)
    return sign is not None and ("_" in sign[0] or _BOARD.search(head) is not None)


def read_rawvf(text: str) -> Job[Imported]:
    """Read a RAWVF file. Of several games, take the first that was won, or else the first that ended."""
    starts = list(islice(_game_starts(text), MAX_GAMES + 1))
    if len(starts) > MAX_GAMES:
        raise InputError(tr("it has more than the limit of {limit} games", limit=MAX_GAMES))
    if len(starts) == 1:
        return (yield from _read_game(text, 0))[0]
    games: dict[Status, tuple[int, Imported]] = {}
    faults, lines = [], 0
    for number, (start, end) in enumerate(pairwise([*starts, len(text)]), 1):
        try:
            found, status = yield from _read_game(text[start:end], lines)
            games.setdefault(status, (number, found))
        except InputError as error:
            faults.append(
                tr("game {number}, from line {line}: {cause}", number=number, line=lines + 1, cause=error)
            )
        lines += text.count("\n", start, end)
        yield
    if not games:
        raise InputError(faults[0])
    status = min(games, key=_PREFERRED.index)
    number, found = games[status]
    notes = [choice_note(status == "won", number, len(starts)), *found.notes]
    notes += [tr("Left out: {cause}.", cause=fault) for fault in faults[:3]]
    return replace(found, notes=tuple(notes))


def choice_note(won: bool, number: int, games: int) -> str:
    if won:
        return tr(
            "The file holds {n} games. This is game {number}, the first that was won.", n=games, number=number
        )
    return tr("The file holds {n} games, and none was won. This is game {number}.", n=games, number=number)


def _game_starts(text: str) -> Iterator[int]:
    """Yield where each game starts, which is at each header, with or without a `Description:`."""
    start = 0
    yield start
    while (board := _BOARD.search(text, start)) and (key := _HEADER_LINE.search(text, board.end())):
        start = key.start() + 1
        if "description" not in key[0].lower():
            # Other keys may come before the one that gave the header away.
            for line in reversed(text[max(board.end(), start - _MAX_HEADER) : key.start()].split("\n")[1:]):
                if not _ANY_KEY.fullmatch(line) or line.strip().lower().startswith("events"):
                    break
                start -= len(line) + 1
        yield start


def _read_game(text: str, lines_before: int) -> Job[tuple[Imported, Status]]:
    marker = _BOARD.search(text, 0, _MAX_HEADER)
    if marker is None:
        raise InputError(tr("it is cut short or is no RAWVF replay: there is no “Board:” line"))
    pairs = (line.partition(":") for line in text[: marker.start()].split("\n"))
    header = {key.strip().lower(): value.strip() for key, _, value in pairs}
    words = {key: value.lower() for key, value in header.items()}
    if words.get("mode") == "cheat" or words.get("level") == "marathon":
        raise InputError(tr("games in cheat mode and marathons cannot be replayed"))
    layout = _layout(text, marker.end(), _number(header, "Height"), _number(header, "Width"))
    board = board_of(layout)
    if board.mines != (stated := _number(header, "Mines")):
        raise InputError(
            tr("it states {stated} mines, but the board has {found}", stated=stated, found=board.mines)
        )
    size = _number(header, "SquareSize") if "squaresize" in header else PIXELS
    check_count(sum(1 for _ in islice(_BUTTON.finditer(text, marker.end()), MAX_EVENTS + 1)))
    opened = yield from _opened(text, marker.end(), layout, lines_before)
    begun = opened and _START.search(text, marker.end())
    fair = words.get("mode") == FAIR_MODE.lower()
    replay, game = yield from replay_job(
        Replay(tuple(layout), (), plain(header.get("player", "")), opened=opened, fair=fair),
        (_event(match, size) for match in _EVENT.finditer(text, marker.end())),
        marks="on" in (words.get("marks"), words.get("questionmarks")),
        left_chords=words.get("superclick") == "on",
        start=_milliseconds(begun[1]) if begun else None,
    )
    if not replay.moves or (not game.finished and _is_cut(text, header.get("time", ""))):
        raise InputError(tr("it is cut short: its events stop before the game does"))
    if replay.hand and (held := words.get(HAND_KEY.lower())) in ("none", "clicks"):
        replay = replace(replay, hand=replace(replay.hand, track=()) if held == "clicks" else None)
    notes = (tr("This game began with some squares already open."),) if opened else ()
    return replace(board, replay=replay, notes=notes), game.status


def _opened(text: str, start: int, layout: list[str], lines_before: int) -> Job[tuple[str, ...] | None]:
    """The position that board events set up before the player does anything."""
    rows, cols, under = len(layout), len(layout[0]), uncovered(layout).decode()
    first = _FIRST_ACT.search(text, start)
    cells = ["."] * len(under)
    for count, event in enumerate(_BOARD_EVENT.finditer(text, start, first.start() if first else len(text))):
        if count % 500 == 499:
            yield
        shows = {"flag": "F", "closed": "."}.get(event[1].lower(), event[1][-1])
        row, col = int(event[3]) - 1, int(event[2]) - 1
        if not (0 <= row < rows and 0 <= col < cols) or shows not in ("F", ".", under[row * cols + col]):
            line = lines_before + text.count("\n", 0, event.end()) + 1
            raise InputError(tr("the board event on line {line} does not fit the board", line=line))
        cells[row * cols + col] = shows
    position = "".join(cells)
    return tuple(split_rows(position, cols)) if position.strip(".") else None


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
    return MouseEvent(_milliseconds(seconds), code.lower(), int(x) * PIXELS // size, int(y) * PIXELS // size)


def _is_cut(text: str, stated_time: str) -> bool:
    """Whether the file was cut short. An unfinished game's file ends on a whole line, near its stated time.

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
