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
