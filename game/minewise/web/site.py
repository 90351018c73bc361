"""The static site: every file that a browser asks for, by name.

All but the page and its service worker lie in folders named for their contents, so
browsers may keep them for ever and never mix two releases.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path
from string import Template

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.resources import ASSETS, DEFAULT_SKIN, SKINS
from minewise.storage.disk import write_atomically
from minewise.web import bytecode, runtime
from minewise.web.bundle import archive_of, game_archive
from minewise.web.icons import BACKGROUND, ICON, icon_png
from minewise.web.words import page_words

Files = dict[str, bytes]

PAGE = "index.html"
VERSIONED_FOLDER = re.compile(r"(game|runtime|lessons)-[0-9a-f]{12}")
_SOURCES = ASSETS / "web"
_LOGO = SKINS / DEFAULT_SKIN / "logo.svg"
_WORKER = "service-worker.js"
_MANIFEST = "manifest.webmanifest"
_OUR_MARK = b'<meta name="generator" content="Minewise">'
_MAX_PAGE_BYTES = 64 * 1024


class Site:
    def __init__(self, runtime_folder: Path | None) -> None:
        if runtime_folder:
            self._runtime, files = _versioned("runtime", runtime.runtime_files(runtime_folder))
            self._remote, runtime_bytes = [], sum(map(len, files.values()))
        else:
            self._runtime, files, runtime_bytes = runtime.DEFAULT_ADDRESS, {}, runtime.DEFAULT_BYTES
            self._remote = [f"{self._runtime}/{name}" for name in runtime.DEFAULT_FILES]
        self._game, game_files = _versioned("game", _game_files())
        self._files = files | game_files
        self._facts = {
            "runtime": f"{self._runtime}/",
            "bytes": runtime_bytes + len(game_files[f"{self._game}/game.zip"]),
            "words": page_words(),
        }

    def files(self, lessons: Files | None = None) -> Files:
        """A teacher's `lessons` have a folder to themselves, so correcting one renews nothing else."""
        lesson_files = _versioned("lessons", {"lessons.zip": archive_of(lessons)})[1] if lessons else {}
        files = self._files | lesson_files
        kept = [*sorted(files), *self._remote]
        facts = json.dumps(self._facts | {"lessons": next(iter(lesson_files), None)}).replace("<", "\\u003c")
        top = {_MANIFEST: _manifest(self._game), PAGE: self._page(facts)}
        constants = f"const VERSION = {json.dumps(_digest(top))};\nconst FILES = {json.dumps(kept)};\n"
        return files | top | {_WORKER: constants.encode() + (_SOURCES / _WORKER).read_bytes()}

    def _page(self, facts: str) -> bytes:
        scripts = (name for name in self._files if name.startswith(self._game) and name.endswith(".js"))
        page = Template((_SOURCES / PAGE).read_text(encoding="utf-8")).substitute(
            game=self._game,
            site=facts,
            style=(_SOURCES / "page.css").read_text(encoding="utf-8"),
            logo=_LOGO.read_text(encoding="utf-8").replace(' xmlns="http://www.w3.org/2000/svg"', ""),
            preloads="".join(f'<link rel="modulepreload" href="{name}">' for name in scripts),
        )
        return page.encode()


def build_site(runtime_folder: Path | None) -> Files:
    return Site(runtime_folder).files()


def export_site(files: Files, folder: Path) -> None:
    """Replaces an earlier export, and leaves everything else in the folder alone."""
    try:
        if (folder / PAGE).exists() and not _is_ours(folder / PAGE):
            raise InputError(
                tr("{file}: this is another site's page; export to an empty folder", file=folder / PAGE)
            )
        # The page comes last, so a site that is live never names a file that is not there yet.
        for name, data in files.items():
            write_atomically(folder / name, data, flush=False)
        current = {name.partition("/")[0] for name in files}
        for earlier in folder.iterdir():
            if VERSIONED_FOLDER.fullmatch(earlier.name) and earlier.name not in current:
                shutil.rmtree(earlier)
    except OSError as error:
        raise InputError(
            tr("{file}: the site cannot be written there ({cause})", file=folder, cause=error.strerror)
        ) from None


def _is_ours(page: Path) -> bool:
    with page.open("rb") as file:
        return _OUR_MARK in file.read(_MAX_PAGE_BYTES)


def _game_files() -> Files:
    scripts = (path for path in sorted(_SOURCES.glob("*.js")) if path.name != _WORKER)
    return {
        **{path.name: path.read_bytes() for path in (*scripts, ICON, Path(bytecode.__file__))},
        **{f"icon-{size}.png": icon_png(size) for size in (192, 512)},
        **{f"icon-filled-{size}.png": icon_png(size, filled=True) for size in (180, 512)},
        "game.zip": game_archive(),
    }


def _manifest(game: str) -> bytes:
    icons = (("icon", 192, "any"), ("icon", 512, "any"), ("icon-filled", 512, "maskable"))
    manifest = {
        "name": "Minewise",
        "short_name": "Minewise",
        "description": "A Minesweeper that teaches",
        "start_url": "./",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [
            {
                "src": f"{game}/{name}-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in icons
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _versioned(kind: str, files: Files) -> tuple[str, Files]:
    folder = f"{kind}-{_digest(files)}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:12]
