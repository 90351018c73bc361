"""The child process that reads a binary replay: `binary_child.py KIND SOURCE RESULT`.

ms_toollib aborts Python on a damaged file, so it never runs in the game's own process.
This file imports nothing of Minewise, which keeps its start quick.
"""

import contextlib
import importlib
import json
import sys
from typing import Any

FROZEN_FLAG = "--read-binary-replay"  # The desktop app has no `python`, and starts itself with this.
_MAX_MEMORY = 2 * 1024**3
_PIXELS = 16  # To a square, whatever size the player's were.


def main(kind: str, source: str, result: str) -> None:
    try:
        library = importlib.import_module("ms_toollib")
    except ImportError:
        facts: dict[str, Any] = {"error": "missing"}
    else:
        _restrain()
        facts = _read(getattr(library, f"{kind.title()}Video")(source))
    with open(result, "w", encoding="utf-8") as file:
        json.dump(facts, file)


def _restrain() -> None:
    """An abort leaves no core dump, and a damaged length cannot take all the memory."""
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MAX_MEMORY)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def _read(video: Any) -> dict[str, Any]:
    video.parse()
    if video.row == 0:
        return {"error": "version"}
    video.analyse()
    size = video.pix_size
    mice = ((event.time, event.event.unwrap_mouse()) for event in video.events if event.event.is_mouse())
    return {
        "layout": ["".join("*" if square == -1 else "." for square in row) for row in video.board],
        "events": [(round(t * 1000), m.mouse, m.x * _PIXELS // size, m.y * _PIXELS // size) for t, m in mice],
        "player": video.player_identifier,
        "won": video.is_completed,
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
