"""The Python that the page runs, as one archive: the game and the pure-Python packages that it imports."""

import io
import re
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from minewise.base.resources import ASSETS, LESSONS

# Each import name maps to its distribution.
LIBRARIES = {
    "pygame_gui": "pygame_gui",
    "i18n": "python-i18n",
    "tomli_w": "tomli-w",
    "tomlkit": "tomlkit",
    "charset_normalizer": "charset-normalizer",
    "fsrs": "fsrs",
    "typing_extensions": "typing_extensions",
}
_WANTED = re.compile(
    r".*\.(py|json|toml|mo|svg|wav)|.*/NotoSans-(Regular|Bold)\.ttf|.*/NotoSans-LICENSE\.txt"
)
_UNWANTED = re.compile(
    r".*/(\.|__pyinstaller/|tests/)|minewise/(commands|assets/web)/|charset_normalizer/cli/"
)
_LICENCE = re.compile(r"licen[cs]e", re.IGNORECASE)


def game_archive() -> bytes:
    files = dict(_tree("minewise/assets", ASSETS)) | dict(_tree("minewise/lessons", LESSONS))
    for name in ("minewise", *LIBRARIES):
        files.update(_package(name))
    contents = {
        name: path.read_bytes()
        for name, path in files.items()
        if _WANTED.fullmatch(name) and not _UNWANTED.match(name)
    }
    return archive_of(contents | dict(_licences()))


def archive_of(files: dict[str, bytes]) -> bytes:
    """A zip that has the same bytes for the same files, since the site's version is a hash of it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in sorted(files.items()):
            writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _package(name: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a dependency"
    source = Path(spec.origin)
    if spec.submodule_search_locations:
        yield from _tree(name, source.parent)
    else:
        yield source.name, source


def _tree(name: str, folder: Path) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        if path.is_file():
            yield f"{name}/{path.relative_to(folder).as_posix()}", path


def _licences() -> Iterator[tuple[str, bytes]]:
    for library in LIBRARIES.values():
        for file in distribution(library).files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.match(file.name):
                yield f"licences/{library}/{file.name}", file.read_binary()
