"""Bring the gettext catalogues into line with the source, compile them, and list what is untranslated."""

import ast
import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import minewise
from minewise.base.i18n import DOMAIN, LANGUAGES
from minewise.base.resources import ASSETS

TEMPLATE = ASSETS / "locale" / f"{DOMAIN}.pot"
TRANSLATED = [language for language in LANGUAGES if language != "en"]
_KEYWORDS = {"tr": None, "translatable": None, "tr_n": (1, 2)}
_CREATED = datetime(2026, 12, 25, tzinfo=UTC)  # Fixed, so that the same source gives the same files.


def po_path(language: str) -> Path:
    return ASSETS / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def _empty(language: str | None = None) -> Catalog:
    return Catalog(
        locale=language,
        project="Minewise",
        version="1",
        header_comment="# Minewise's interface text. Keep each {placeholder} as it is.",
        msgid_bugs_address="-",
        last_translator="-",
        language_team="-",
        creation_date=_CREATED,
        revision_date=_CREATED,
        fuzzy=False,
    )


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _placeholders(texts: object) -> set[str]:
    return {name for text in _forms(texts) for _, name, _, _ in Formatter().parse(text) if name is not None}


def _calls(file: Any, keywords: Any, comment_tags: Any, options: Any) -> Iterator[Any]:
    """An extraction method for Babel, whose own misses calls inside f-strings on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            for texts in product(*map(_literals, call.args[: 2 if call.func.id == "tr_n" else 1])):
                yield call.lineno, call.func.id, texts, []


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def extract() -> Catalog:
    template, package = _empty(), Path(minewise.__file__).parent
    for path in sorted(package.rglob("*.py")):
        for _, text, _, _ in extract_from_file(_calls, path, _KEYWORDS):
            template.add(text, locations=[(f"game/minewise/{path.relative_to(package).as_posix()}", 0)])
    for message in template:
        message.flags.discard("python-format")  # "50% safe" only looks like one.
    return template


def load(language: str) -> Catalog:
    path = po_path(language)
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else _empty(language)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def save(catalogue: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    if path.suffix == ".po":
        path.with_suffix(".mo").write_bytes(compiled(catalogue))


def _fault(wanted: Message, found: Message | None) -> str:
    if found is None or found.fuzzy or not all(_forms(found.string)):
        return "not translated"
    if _forms(found.id) != _forms(wanted.id):
        return "its plural has changed"
    extra = _placeholders(found.string) - _placeholders(wanted.id) - ({"n"} if wanted.pluralizable else set())
    return "has a placeholder that the English lacks" if extra else ""


def faults(template: Catalog, catalogue: Catalog) -> Iterator[str]:
    for wanted in template:
        if wanted.id and (fault := _fault(wanted, catalogue.get(wanted.id))):
            yield f"{wanted.locations[0][0]}: {fault}: {wanted.id!r}"
    yield from (f"left over: {found.id!r}" for found in catalogue if found.id and found.id not in template)


def main() -> int:
    save(template := extract(), TEMPLATE)
    found = []
    for language in TRANSLATED:
        catalogue = load(language)
        catalogue.update(template, no_fuzzy_matching=True)
        save(catalogue, po_path(language))
        found += [f"{language}: {fault}" for fault in faults(template, catalogue)]
    print("\n".join(found) or "Every text is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
