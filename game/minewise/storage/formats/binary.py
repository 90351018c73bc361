"""AVF, RMV, EVF, EVFS and MVF replays, which ms_toollib reads in a child process."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.session.replay import Replay
from minewise.storage.formats import binary_child
from minewise.storage.formats.imported import Imported, board_of, check_size, plain
from minewise.storage.formats.mouse import MouseEvent, check_count, replay_job
from minewise.storage.formats.rawvf import choice_note

TIMEOUT_SECONDS = 15

# AVF and EVF have no signature. Their first fields and their timestamps give them away.
# Up to version 3, an EVF's timestamps are text. Version 4 has a country and then two of 8 bytes.
_EVF = rb"(?:[\x00-\x04].{12,400}?\x00[0-9]{10,20}\x00[0-9]{10}|\x04.{15}[A-Za-z]{2}\x00.{7}\x00)"
_SIGNS = {
    "rmv": re.compile(rb"\*rmv"),
    "mvf": re.compile(rb"\x11Minesweeper Clone"),
    "avf": re.compile(rb".{5}[\x03-\x06].{0,20000}?\[[0-3]\|[ -~]{20}", re.DOTALL),
    "evfs": re.compile(rb"\x00\x00.[^\x00]{1,255}\x00\x00..." + _EVF, re.DOTALL),
    "evf": re.compile(_EVF, re.DOTALL),
}


def binary_kind(data: bytes) -> str | None:
    return next((kind for kind, sign in _SIGNS.items() if sign.match(data)), None)


def read_binary(data: bytes, kind: str) -> Job[Imported]:
    label = kind.upper()
    if sys.platform == "emscripten":
        raise InputError(tr("{kind} replays need the desktop game; a browser can open RAWVF", kind=label))
    try:
        facts = yield from _ask_child(data, kind)
    except OSError as error:
        raise InputError(
            tr(
                "the reader of {kind} replays could not be started ({cause})",
                kind=label,
                cause=error.strerror,
            )
        ) from None
    if facts.get("error") == "missing":
        raise InputError(tr("{kind} replays need the ms_toollib package, which is not installed", kind=label))
    if facts.get("error") == "version" and kind == "mvf":
        raise InputError(tr("only MVF replays from Minesweeper Clone 0.97 can be read"))
    if facts.get("error") == "cheat":
        raise InputError(tr("games in cheat mode and marathons cannot be replayed"))
    if not facts.get("layout"):
        raise InputError(tr("it is cut short, damaged, or no {kind} replay", kind=label))
    layout = facts["layout"]
    check_size(len(layout), len(layout[0]))
    check_count(sum(event[1] != "mv" for event in facts["events"]))
    board = board_of(layout)
    if facts.get("games", 1) > 1:
        board = replace(board, notes=(choice_note(facts["won"], facts["place"], facts["games"]),))
    # The library does not tell whether question marks were on, so take the reading that ends the game.
    unfinished = None
    for marks in (False, True):
        events = map(MouseEvent._make, facts["events"])
        replay, game = yield from replay_job(Replay(tuple(layout), (), plain(facts["player"])), events, marks)
        if game.status == "won" or (game.finished and not facts["won"]):
            return replace(board, replay=replay)
        unfinished = unfinished or replay
    if facts["won"] or not (unfinished and unfinished.moves):
        raise InputError(tr("its mouse events do not lead to the result that it states"))
    return replace(board, replay=unfinished)


def _ask_child(data: bytes, kind: str) -> Job[dict[str, Any]]:
    """Return what the child process found, which is nothing if it aborted."""
    frozen = getattr(sys, "frozen", False)
    program = [binary_child.FROZEN_FLAG] if frozen else ["-P", binary_child.__file__]
    # The library drops a crash log in its working folder.
    with tempfile.TemporaryDirectory(prefix="minewise-", ignore_cleanup_errors=True) as folder:
        source, result = Path(folder, f"replay.{kind}"), Path(folder, "result.json")
        source.write_bytes(data)
        with subprocess.Popen(
            [sys.executable, *program, kind, source, result],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            try:
                yield from _wait(child)
            finally:
                child.kill()
        facts: dict[str, Any] = json.loads(result.read_bytes()) if child.returncode == 0 else {}
        return facts


def _wait(child: subprocess.Popen[bytes]) -> Job[None]:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while child.poll() is None:
        if time.monotonic() > deadline:
            raise InputError(tr("it could not be read within {limit} seconds", limit=TIMEOUT_SECONDS))
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(0.001)
        yield
