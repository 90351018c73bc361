"""Interface text. English is the key, and gettext catalogues in `assets/locale/` translate it."""

import gettext

from minewise.base.resources import ASSETS

DOMAIN = "minewise"
LANGUAGES = {"en": "English", "es": "Español"}

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _language, _catalogue
    if code != _language:
        _language = code
        _catalogue = gettext.translation(DOMAIN, ASSETS / "locale", [code], fallback=True)


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """The text in the player's language, with its {placeholders} filled in."""
    translated = text and _catalogue.gettext(text)  # The empty key holds the catalogue's header.
    return translated.format(**values) if values else translated


def tr_n(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, choosing by the language's plural rule for `n`, which also fills {n}."""
    return _catalogue.ngettext(one, many, n).format(n=n, **values)


def translatable(text: str) -> str:
    """Mark text in a table for the catalogue. Pass it to `tr` when it is shown."""
    return text
