"""For tests that need a real window. They skip where there is no Xvfb, but never in CI."""

import os
import shutil

import pytest

import xvfb
from minewise.storage.saves import parse_save


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(
        bool(missing) and not os.environ.get("CI"), reason=f"needs {', '.join(missing)}"
    )


needs_xvfb = needs(*xvfb.NEEDS)


def saved_session(home):
    """Read without a lock, so that the running game is not disturbed."""
    path = home / "save.jsonl"
    return parse_save(path.read_bytes(), path.name, lambda: 0)[0] if path.exists() else None


def win_by_keys(window, layout):
    """From the centre square, where the focus starts."""
    here, keys = (len(layout) // 2, len(layout[0]) // 2), ["Return"]
    for row, line in enumerate(layout):
        for col in (col for col, under in enumerate(line) if under == "."):
            down, right = row - here[0], col - here[1]
            keys += ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right + ["Return"]
            here = row, col
    window.do("windowfocus", "--sync", window.id, "key", "--delay", 4, *keys)
