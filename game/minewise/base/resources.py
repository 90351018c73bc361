"""Where the shipped lessons and assets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def _folder(name: str) -> Path:
    # A wheel carries the folders inside the package; a checkout has them at its top level.
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent.parent / name


ASSETS = _folder("assets")
LESSONS = _folder("lessons")
CLASS_LESSONS = _PACKAGE / "class_lessons"  # Only in a browser, from `minewise serve --lessons`.
SKINS = ASSETS / "skins"
DEFAULT_SKIN = "arcade"


def skin_folders() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in SKINS.glob("*/skin.toml")))
