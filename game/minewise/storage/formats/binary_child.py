"""The child process that reads a binary replay: `binary_child.py KIND SOURCE RESULT`.

ms_toollib aborts Python on a damaged file, so it never runs in the game's own process.
This file imports nothing of Minewise, which keeps its start quick.
"""

import contextlib
import importlib
import json
import re
import sys
from itertools import takewhile
from typing import Any

FROZEN_FLAG = "--read-binary-replay"  # The desktop app has no `python`, and starts itself with this.
_MAX_MEMORY = 2 * 1024**3
_PIXELS = 16  # A square is this many pixels wide, whatever size the player's were.
_CHEAT_MODE = 2
_AVF_CLICK, _AVF_SHIFT_CLICK = 3, 11
_AVF_HEADER = re.compile(rb"(?s).{0,20000}?\[[0-3]\|[^]]*+].*?(?=.[\x00\x01]\x01)")


def main(kind: str, source: str, result: str) -> None:
    try:
        library = importlib.import_module("ms_toollib")
    except ImportError:
        facts: dict[str, Any] = {"error": "missing"}
    else:
        _restrain()
        facts = _read_set(library.Evfs(source)) if kind == "evfs" else _read_one(library, kind, source)
    with open(result, "w", encoding="utf-8") as file:
        json.dump(facts, file)


def _restrain() -> None:
    """Keep an abort from leaving a core dump, and a damaged length from taking all the memory."""
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MAX_MEMORY)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def _read_one(library: Any, kind: str, source: str) -> dict[str, Any]:
    shifted = _unshift(source) if kind == "avf" else []
    video = getattr(library, f"{kind.title()}Video")(source)
    video.parse()
    if video.row == 0:
        return {"error": "version"}
    video.analyse()
    facts = _facts(video)
    for place in shifted:
        facts["events"][place][1] = "sc"
    return facts


def _read_set(games: Any) -> dict[str, Any]:
    """Read the first game of a set that was won without cheating, or else the first."""
    games.parse()
    games.analyse()
    videos = [games[place].evf_video for place in range(games.len())]
    chosen = min(videos, key=lambda video: (video.mode == _CHEAT_MODE, not video.is_completed))
    return _facts(chosen) | {"place": videos.index(chosen) + 1, "games": len(videos)}


def _unshift(source: str) -> list[int]:
    """Make an AVF file's Shift-clicks plain, since they abort the library, and return their places."""
    with open(source, "r+b") as file:
        data = bytearray(file.read())
        first = _AVF_HEADER.match(data)
        # An event takes 8 bytes. Its third and seventh hold its second, counted from 1, and are 0 at the end.
        starts = range(first.end(), len(data) - 7, 8) if first else ()
        events = list(takewhile(lambda start: data[start + 2] or data[start + 6], starts))
        shifted = [place for place, start in enumerate(events) if data[start] == _AVF_SHIFT_CLICK]
        for place in shifted:
            data[events[place]] = _AVF_CLICK
        file.seek(0)
        file.write(data)
    return shifted


def _facts(video: Any) -> dict[str, Any]:
    if video.mode == _CHEAT_MODE:
        return {"error": "cheat"}
    size = video.pix_size
    mice = ((event.time, event.event.unwrap_mouse()) for event in video.events if event.event.is_mouse())
    return {
        "layout": ["".join("*" if square == -1 else "." for square in row) for row in video.board],
        "events": [[round(t * 1000), m.mouse, m.x * _PIXELS // size, m.y * _PIXELS // size] for t, m in mice],
        "player": video.player_identifier,
        "won": video.is_completed,
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
