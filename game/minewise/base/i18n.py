"""Interface text. English is the key, and `assets/locale/<language>/*.toml` translates it."""

import tomllib

from minewise.base.resources import ASSETS

LANGUAGES = {"en": "English", "es": "Español"}

_language = "en"
_catalogue: dict[str, str] = {}


def set_language(code: str) -> None:
    global _language
    if code == _language:
        return
    _language = code
    _catalogue.clear()
    for path in sorted((ASSETS / "locale" / code).glob("*.toml")):
        _catalogue.update(tomllib.loads(path.read_text(encoding="utf-8")))


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """The text in the player's language, with its {placeholders} filled in."""
    translated = _catalogue.get(text, text)
    return translated.format(**values) if values else translated


def tr_n(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, choosing the singular or plural by `n`, which also fills {n}."""
    return tr(one if n == 1 else many, n=n, **values)


def translatable(text: str) -> str:
    """Mark text in a table for the catalogue. Pass it to `tr` when it is shown."""
    return text
