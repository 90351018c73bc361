"""Compare each language's catalogue with the text that the source asks to have translated."""

import ast
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

import minewise
from minewise.base.i18n import LANGUAGES
from minewise.base.resources import ASSETS

_TEXTS_TAKEN = {"tr": 1, "translatable": 1, "tr_n": 2}


def source_texts() -> dict[str, Path]:
    """Each text, with a file that uses it."""
    texts = {}
    for path in sorted(Path(minewise.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                for argument in node.args[: _TEXTS_TAKEN.get(node.func.id, 0)]:
                    texts.update(dict.fromkeys(_literals(argument), path))
    return texts


def _literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(language: str) -> Iterator[str]:
    texts = source_texts()
    seen: dict[str, tuple[str, str]] = {}
    for path in sorted((ASSETS / "locale" / language).glob("*.toml")):
        for text, translation in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if text not in texts:
                yield f"{path.name}: left over: {text!r}"
            elif not _placeholders(translation) <= _placeholders(text):
                yield f"{path.name}: has a placeholder that the English lacks: {translation!r}"
            elif seen.setdefault(text, (path.name, translation))[1] != translation:
                yield f"{path.name}: {seen[text][0]} translates this differently: {text!r}"
    for text, path in texts.items():
        if text not in seen:
            yield f"{path.relative_to(Path(minewise.__file__).parent)}: not translated: {text!r}"


def main() -> int:
    found = [
        f"{language}: {fault}" for language in LANGUAGES if language != "en" for fault in faults(language)
    ]
    print("\n".join(found) or "Every text is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
