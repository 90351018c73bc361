"""Run the game on Windows's Python under Wine, and check what differs on Windows.

It needs Wine, micromamba, uv, binutils, Xvfb, xdotool and openbox. Everything goes in build/wine.
The workarounds here are for Wine 8, and the game has none of them.
"""

import argparse
import contextlib
import json
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import termios
from collections.abc import Callable, Iterator
from pathlib import Path

import xvfb
from minewise import deal
from minewise.storage.saves import parse_save

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "wine"
PYTHON, SITE, PREFIX = WORK / "python", WORK / "site", WORK / "prefix"
WINDOWS_PYTHON = ["wine", str(PYTHON / "python.exe")]
GAME = [*WINDOWS_PYTHON, "-m", "minewise"]
PLAY = ["play", "--board", "7"]
SCREEN = 1600, 1000
Env = dict[str, str]


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine_environment(screen: Env) -> Env:
    # PYTHONUNBUFFERED would hide faults in the order of console output.
    env = {name: value for name, value in screen.items() if not name.startswith(("PYTHON", "UV_", "VIRTUAL"))}
    return env | {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin"))),
        "PYTHONPATH": ";".join(map(windows_path, (ROOT / "game", SITE))),
        "SDL_VIDEODRIVER": "windows",
        "LC_ALL": "C.UTF-8",
    }


def run(command: list[str], env: Env, folder: Path = ROOT) -> subprocess.CompletedProcess[bytes]:
    """All three streams are pipes, because Python under Wine 8 refuses a Unix file as one."""
    return subprocess.run(command, env=env, cwd=folder, input=b"", capture_output=True)


def set_up(env: Env) -> None:
    if not PYTHON.exists():
        conda = ["--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge", "python=3.12"]
        subprocess.run(["micromamba", "create", "--prefix", PYTHON, *conda], check=True)
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # micromamba's Unix layout would clash with Lib.
    # Wine 8 has neither WMI nor CopyFile2, and Python manages without both.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (PYTHON / "Lib" / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
    target = ["--target", str(SITE), "--python-platform", "windows", "--python-version", "3.12"]
    packages = ["--requirements", "pyproject.toml", "pytest", "pytest-xdist", "babel"]
    subprocess.run(["uv", "pip", "install", "--quiet", *target, *packages], cwd=ROOT, check=True)
    if not PREFIX.exists():
        run(["wineboot", "--init"], env).check_returncode()
        run(["wine", "winecfg", "-v", "win10"], env).check_returncode()
    # uv gets its random numbers from a library that Wine 8 lacks. This one forwards the call.
    (exports := WORK / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)


def set_scaling(env: Env, dots_per_inch: int) -> None:
    value = ["/v", "LogPixels", "/t", "REG_DWORD", "/d", str(dots_per_inch), "/f"]
    run(["wine", "reg", "add", r"HKCU\Control Panel\Desktop", *value], env).check_returncode()
    stop_wine(env)  # Wine reads the setting as it starts.


def stop_wine(env: Env) -> None:
    """End the processes of this script's own Wine prefix."""
    subprocess.run(["wineserver", "--kill"], env=env)
    subprocess.run(["wineserver", "--wait"], env=env)


class Console:
    """A program in a terminal, which Wine shows to it as a Windows console."""

    def __init__(self, command: list[str], env: Env, folder: Path) -> None:
        self._terminal, inner = pty.openpty()
        self._shown = b""
        self.process = subprocess.Popen(
            command, env=env, cwd=folder, preexec_fn=lambda: _take_terminal(inner)
        )
        os.close(inner)

    def text(self) -> str:
        with contextlib.suppress(OSError):  # The program has ended.
            while select.select([self._terminal], [], [], 0.2)[0]:
                self._shown += os.read(self._terminal, 65536)
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self._shown.decode(errors="replace"))

    def interrupt(self) -> int:
        """Press Ctrl+C, and return the exit status."""
        os.write(self._terminal, b"\x03")
        xvfb.until(lambda: (self.text(), self.process.poll())[1] is not None, "the program to end")
        return self.process.returncode


def _take_terminal(terminal: int) -> None:
    termios.tcsetwinsize(terminal, (60, 120))
    os.login_tty(terminal)


def saved_status(folder: Path) -> str | None:
    path = folder / "home" / "save.jsonl"
    session = parse_save(path.read_bytes(), path.name, lambda: 0)[0] if path.exists() else None
    return session.game.status if session else None


def win(env: Env, folder: Path) -> None:
    def started() -> bool:
        """Wine drops keys until it has passed the focus on, so the first move is tried until it counts."""
        window.do("windowactivate", "--sync", window.id, "key", "Return", "sleep", 0.5)
        return saved_status(folder) == "playing"

    window = xvfb.Window(env)
    xvfb.until(started, "the first move")
    window.win_by_keys(deal(9, 9, 10, 7, (4, 4)))
    xvfb.until(lambda: saved_status(folder) == "won", "the win")


def a_game_is_won_and_has_one_writer(env: Env, folder: Path) -> None:
    console = Console([*GAME, *PLAY], env, folder)
    win(env, folder)
    second = run([*GAME, *PLAY], env)
    assert second.returncode == 1 and b"already open" in second.stderr, second
    xvfb.until(lambda: json.loads(run([*GAME, "records", "--json"], env).stdout)["games"], "the record")
    console.interrupt()
    assert "Traceback" not in console.text() and not (folder / "home" / "errors.log").exists()


def the_window_fits_at_150_percent(env: Env, folder: Path) -> None:
    set_scaling(env, 144)
    try:
        Console([*GAME, *PLAY], env, folder)
        width, height = xvfb.Window(env).size()
        assert 1280 < width <= SCREEN[0] and 800 < height < SCREEN[1], (width, height)
        win(env, folder)
    finally:
        set_scaling(env, 96)


def the_qr_code_is_drawn(env: Env, folder: Path) -> None:
    """The server's own code prints the code for an example address, so that no port is opened."""
    script = "from minewise.commands.serve import _show_qr_code; _show_qr_code('http://example.invalid')"
    console = Console([*WINDOWS_PYTHON, "-c", script], env, folder)
    xvfb.until(lambda: (console.text(), console.process.poll())[1] is not None, "the code")
    rows = [line for line in console.text().splitlines() if set("▀▄█") & set(line)]
    assert len(set(rows)) >= 12, console.text()


def wildcards_and_output_work(env: Env, folder: Path) -> None:
    names = ["Zoë", "李明"]
    for number, name in enumerate(names):
        report = {"kind": "minewise-report", "format": 1, "name": name, "stars": {}, "tests_passed": []}
        (folder / f"{number}.json").write_text(json.dumps(report | {"weakest": None, "next": "Go on."}))
    run([*GAME, "progress", "*.json", "--csv", "--output", "class.csv"], env, folder).check_returncode()
    head, *rows = (folder / "class.csv").read_text(encoding="utf-8").splitlines()
    assert head.startswith("\ufeffname,") and [row.split(",")[0] for row in rows] == names, rows
    for lesson in sorted((ROOT / "lessons").glob("*.toml"))[:2]:
        shutil.copy(lesson, folder)
    assert run([*GAME, "check", "*.toml"], env, folder).stdout.count(b"ok    ") == 2


def the_drives_are_listed(env: Env, folder: Path) -> None:
    script = "from minewise.ui.host import Host; print(*Host().drives())"
    assert {b"C:\\", b"Z:\\"} <= set(run([*WINDOWS_PYTHON, "-c", script], env).stdout.split())


def the_readmes_command_plays_and_ends_quietly(env: Env, folder: Path) -> None:
    """conda-forge's Python has no `py` launcher, so the script is given to python.exe."""
    for name in ("game", "lessons", "assets", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    env = {name: value for name, value in env.items() if name != "PYTHONPATH"}
    first = run([*WINDOWS_PYTHON, "tools/start.py", "--version"], env, folder)
    assert first.stdout.startswith(b"minewise"), first
    console = Console([*WINDOWS_PYTHON, "tools/start.py", *PLAY], env, folder)
    win(env, folder)
    assert console.interrupt() == 130 and "Traceback" not in console.text(), console.text()


CHECKS: list[Callable[[Env, Path], None]] = [
    a_game_is_won_and_has_one_writer,
    the_window_fits_at_150_percent,
    the_qr_code_is_drawn,
    wildcards_and_output_work,
    the_drives_are_listed,
    the_readmes_command_plays_and_ends_quietly,
]


@contextlib.contextmanager
def windows() -> Iterator[Env]:
    with (
        xvfb.screen("{}x{}".format(*SCREEN)) as screen,
        xvfb.running(["openbox"], screen, stdout=subprocess.DEVNULL),
    ):
        env = wine_environment(screen)
        try:
            set_up(env)
            yield env
        finally:
            stop_wine(env)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="WORD", help="run the checks with this in their names")
    parser.add_argument("--pytest", nargs=argparse.REMAINDER, help="run pytest with these arguments instead")
    args = parser.parse_args()
    with windows() as env:
        if args.pytest is not None:
            tests = [*WINDOWS_PYTHON, "-m", "pytest", "--ignore=tests/web", *args.pytest]
            result = run(tests, env)
            print((result.stdout + result.stderr).decode(errors="replace"))
            return result.returncode
        for check in (check for check in CHECKS if args.only in check.__name__):
            with tempfile.TemporaryDirectory() as folder:
                check(env | {"MINEWISE_HOME": windows_path(Path(folder, "home"))}, Path(folder))
                stop_wine(env)
            print("ok   ", check.__name__.replace("_", " "), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
