"""The Python that the page runs on: Pyodide's own distribution, or a folder with the same layout."""

import json
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.base.i18n import tr

PYODIDE_VERSION = "0.29.5"
DEFAULT_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full"
LOCK_FILE = "pyodide-lock.json"
CORE_FILES = ("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", LOCK_FILE)
DEFAULT_FILES = (*CORE_FILES, "pygame_ce-2.5.6.dev2-cp313-cp313-pyemscripten_2025_0_wasm32.whl")
DEFAULT_BYTES = 15_000_000  # Roughly: it only paces the progress bar.

_MAX_FILE_BYTES = 64 * 1024 * 1024


def runtime_files(folder: Path) -> dict[str, bytes]:
    """The few files of a runtime that the game loads. A whole distribution holds hundreds more."""
    if not (folder / LOCK_FILE).is_file():
        raise InputError(
            tr("{file}: this is not a Pyodide runtime: it has no {lock}", file=folder, lock=LOCK_FILE)
        )
    names = (*CORE_FILES, *_wheels(folder / LOCK_FILE))
    return {name: read_bytes(folder / name, _MAX_FILE_BYTES) for name in names}


def _wheels(lock: Path) -> list[str]:
    data = read_bytes(lock, _MAX_FILE_BYTES)
    try:
        packages = json.loads(data)["packages"]
        needed = ["pygame-ce"]
        for name in needed:
            needed += [other for other in packages[name]["depends"] if other not in needed]
        wheels = [packages[name]["file_name"] for name in needed]
        if all(Path(wheel).name == wheel for wheel in wheels):
            return wheels
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise InputError(tr("{file}: this lists no pygame-ce wheel in its own folder", file=lock))
