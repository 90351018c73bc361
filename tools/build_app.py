"""Build the desktop app, which needs no Python, for the system that this runs on.

Run it as `uv run --group app tools/build_app.py`. Scenes, commands, lessons and assets are collected
automatically, but a library that the game imports by name must be added to `options`.
"""

import argparse
import platform
import plistlib
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from minewise.base.resources import ASSETS, LESSONS
from minewise.base.version import __version__
from minewise.web.bundle import LIBRARIES
from minewise.web.icons import icon_png

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "app"
NAME = "minewise" if sys.platform == "linux" else "Minewise"

# This hook replaces pygame_gui's own hook, which would add 40 MB of fonts that the game never draws with.
GUI_HOOK = """
from PyInstaller.utils.hooks import collect_data_files
wanted = ["NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "FiraCode-*", "*.json", "licenses", "translations"]
datas = collect_data_files("pygame_gui", includes=[f"data/{pattern}" for pattern in wanted])
hiddenimports = ["pygame_gui.data", "pygame_gui.data.translations"]
"""
# Prism finds its compiled parts in a folder that it adds to its own path, where PyInstaller does not look.
SPEECH_HOOK = """
from PyInstaller.utils.hooks import collect_dynamic_libs
binaries = collect_dynamic_libs("prism", search_patterns=["*.so", "*.pyd", "*.dll", "*.dylib"])
hiddenimports = ["_cffi_backend"]
"""
# `minewise serve` sends these to the browser as source.
GAME_HOOK = f"module_collection_mode = {dict.fromkeys(('minewise', *LIBRARIES), 'pyz+py')}"
ADD_TO_MENU = """#!/bin/sh
# Adds Minewise to this user's menu of applications. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
cat > "$menu/minewise.desktop" <<END
[Desktop Entry]
Type=Application
Name=Minewise
Comment=A Minesweeper that teaches
Exec="$here/minewise"
Icon=$here/minewise.png
Categories=Game;LogicGame;
END
"""


def options(dist: Path) -> list[str]:
    hooks, icon = WORK / "hooks", WORK / "minewise.png"
    hooks.mkdir(parents=True, exist_ok=True)
    for package, hook in (("pygame_gui", GUI_HOOK), ("prism", SPEECH_HOOK), ("minewise", GAME_HOOK)):
        (hooks / f"hook-{package}.py").write_text(hook)
    icon.write_bytes(icon_png(512))
    # Scenes, commands and these libraries are imported by name, where PyInstaller cannot see it.
    by_name = [name for name in ("ms_toollib", "prism", *LIBRARIES) if find_spec(name)]
    return [
        *("--noconfirm", "--clean", "--log-level=WARN", f"--name={NAME}", f"--paths={ROOT / 'game'}"),
        *(
            f"--distpath={dist}",
            f"--workpath={WORK}",
            f"--specpath={WORK}",
            f"--additional-hooks-dir={hooks}",
        ),
        *(f"--add-data={folder}:minewise/{folder.name}" for folder in (ASSETS, LESSONS)),
        "--collect-submodules=minewise",
        *(f"--hidden-import={name}" for name in by_name),
        "--recursive-copy-metadata=minewise",  # The metadata holds each library's licence.
        *(f"--exclude-module={name}" for name in ("tkinter", "setuptools", "pkg_resources", "numpy")),
        *(() if sys.platform == "linux" else ("--windowed", f"--icon={icon}")),
    ]


def allow_voiceover(bundle: Path) -> None:
    """macOS lets an app speak through VoiceOver only if its bundle says why it sends Apple events."""
    path = bundle / "Contents" / "Info.plist"
    reason = {"NSAppleEventsUsageDescription": "Minewise reads the board aloud through VoiceOver."}
    path.write_bytes(plistlib.dumps(plistlib.loads(path.read_bytes()) | reason))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", metavar="DIR", help="where the app goes")
    dist = parser.parse_args().dist.resolve()
    if not find_spec("PyInstaller"):
        sys.exit("PyInstaller is not installed. Run: uv run --group app tools/build_app.py")
    entry = Path(__file__).with_name("app_entry.py")
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options(dist), entry]).returncode:
        sys.exit("PyInstaller failed.")
    if sys.platform == "darwin":
        allow_voiceover(bundle := dist / f"{NAME}.app")
        # The change breaks PyInstaller's signature, without which an Apple silicon Mac refuses the app.
        subprocess.run(["codesign", "--force", "--sign", "-", bundle], check=True)
        print(bundle)
        return
    app = dist / NAME
    shutil.copy(ROOT / "LICENSE", app)
    if sys.platform == "linux":
        shutil.copy(WORK / "minewise.png", app)
        (app / "add-to-menu.sh").write_text(ADD_TO_MENU)
        (app / "add-to-menu.sh").chmod(0o755)
    archive = dist / f"minewise-{__version__}-{platform.system()}-{platform.machine()}".lower()
    print(
        app,
        shutil.make_archive(str(archive), "gztar" if sys.platform == "linux" else "zip", dist, NAME),
        sep="\n",
    )


if __name__ == "__main__":
    main()
