"""Text, wrapped and drawn. Nothing in it is ever read as markup."""

import re
from functools import lru_cache
from importlib.util import find_spec
from math import floor, log
from pathlib import Path
from typing import Literal, NamedTuple

import pygame

from minewise.base.text import printable
from minewise.solver.explanation import Span
from minewise.ui.sprites import rounded_box, sprite
from minewise.ui.theme import Theme

Align = Literal["left", "centre", "right"]

_GUI = find_spec("pygame_gui")  # pygame_gui's fonts are needed long before its slow import.
assert _GUI and _GUI.origin
FONT_FOLDER = Path(_GUI.origin).parent / "data"
MAX_CHARACTERS = 3000
LONGEST_WORD = 22  # Anything longer is a path or a code, which may be split.
_SHORT_CHIP = 8  # A toned phrase this short, such as "this 1", stays on one line.
_OTHER_SCRIPTS = (
    ("[\uac00-\ud7af]", "NotoSansKR-{}.ttf"),
    ("[\u3040-\u30ff]", "NotoSansJP-{}.otf"),
    ("[\u3000-\u303f\u4e00-\u9fff]", "NotoSansSC-{}.otf"),
)
_PIECES = re.compile(r"\n| +|[^ \n]+")


class TextRun(NamedTuple):
    text: str
    tone: int | None
    badge: bool  # The tone's shape goes before the run's first word.


Line = tuple[TextRun, ...]


def font_file(text: str, bold: bool) -> Path:
    """Choose a font for the text's script. The site and the packed app leave the large fonts out."""
    weight = "Bold" if bold else "Regular"
    for letters, name in () if text.isascii() else _OTHER_SCRIPTS:
        if re.search(letters, text) and (path := FONT_FOLDER / name.format(weight)).exists():
            return path
    return FONT_FOLDER / f"NotoSans-{weight}.ttf"


@lru_cache(maxsize=20)  # Each font takes about half a megabyte.
def _font(file: Path, size: int) -> pygame.font.Font:
    return pygame.font.Font(file, max(size, 4))


def font(size: int, bold: bool = False, text: str = "") -> pygame.font.Font:
    return _font(font_file(text, bold), size)


def rounded_size(size: float) -> int:
    """Round to one of a few sizes, for text that follows a zoom, since opening many fonts costs frames."""
    return round(1.125 ** floor(log(max(size, 4), 1.125)))


def _drawable(text: str) -> str:
    return "\n".join(map(printable, text[:MAX_CHARACTERS].split("\n")))


def line_height(size: int) -> int:
    return round(size * 1.4)


@lru_cache(maxsize=320)
def label(text: str, size: int, colour: str, bold: bool = False) -> pygame.Surface:
    """Render one line. The surface is cached and shared, so do not draw on it."""
    text = _drawable(text)
    if not _width(text, size, bold):
        return pygame.Surface((1, line_height(size)), pygame.SRCALPHA)
    return font(size, bold, text).render(text, True, colour).convert_alpha()


@lru_cache(maxsize=4096)
def _width(text: str, size: int, bold: bool) -> int:
    return font(size, bold, text).size(text)[0]


def _run_width(run: TextRun, size: int, bold: bool) -> int:
    if run.tone is None:
        return _width(run.text, size, bold)
    return _width(run.text, size, True) + size // 2 + (size if run.badge else 0)


def line_width(line: Line, size: int, bold: bool) -> int:
    return sum(_run_width(run, size, bold) for run in line)


def _words(spans: tuple[Span, ...]) -> list[Line]:
    """Split spans into words, gaps and line ends. Punctuation stays with a toned word that it touches."""
    words: list[Line] = []
    for span in spans:
        badge = span.tone is not None
        whole = badge and len(span.text) <= _SHORT_CHIP and span.text == " ".join(span.text.split()) != ""
        for piece in [_drawable(span.text)] if whole else _PIECES.findall(_drawable(span.text)):
            gap = piece[0] in " \n"
            run = TextRun(piece, span.tone, badge and not gap)
            badge &= gap
            if not gap and words and words[-1][-1].text[0] not in " \n":
                words[-1] += (run,)
            else:
                words.append((run,))
    return words


def _joined(line: Line, more: Line) -> Line:
    for run in more:
        if line and line[-1].tone == run.tone and not run.badge:
            line = (*line[:-1], line[-1]._replace(text=line[-1].text + run.text))
        else:
            line = (*line, run)
    return line


@lru_cache(maxsize=1024)
def wrap(spans: tuple[Span, ...], size: int, bold: bool, width: int) -> tuple[Line, ...]:
    lines: list[Line] = [()]
    gap: Line = ()
    for word in _words(spans):
        if word[0].text == "\n":
            lines.append(())
        elif word[0].text[0] == " ":
            gap = word
            continue
        elif line_width(longer := _joined(lines[-1], gap + word if lines[-1] else word), size, bold) <= width:
            lines[-1] = longer
        elif line_width(word, size, bold) <= width:
            lines.append(word)
        else:
            lines[-1] = _joined(lines[-1], gap if lines[-1] else ())
            _break_word(lines, word, size, bold, width)
        gap = ()
    return tuple(lines)


def _break_word(lines: list[Line], word: Line, size: int, bold: bool, width: int) -> None:
    for run in word:
        for place, character in enumerate(run.text):
            letter = (TextRun(character, run.tone, run.badge and place == 0),)
            longer = _joined(lines[-1], letter)
            if lines[-1] and line_width(longer, size, bold) > width:
                lines.append(letter)
            else:
                lines[-1] = longer


def widest(spans: tuple[Span, ...], size: int, bold: bool) -> int:
    """The width that needs no wrapping."""
    return max(line_width(line, size, bold) for line in wrap(spans, size, bold, 1 << 20))


@lru_cache(maxsize=1024)
def widest_word(spans: tuple[Span, ...], size: int, bold: bool) -> int:
    """The least width that splits no word."""
    words = (word for word in _words(spans) if sum(len(run.text) for run in word) <= LONGEST_WORD)
    return max((line_width(word, size, bold) for word in words if word[0].text.strip()), default=0)


def size_to_fit(text: str | tuple[Span, ...], size: int, bold: bool, width: int) -> int:
    """Return `size`, or less where a single word would otherwise be split."""
    spans, least = (Span(text),) if isinstance(text, str) else text, size * 2 // 5
    while size > least and (widest := widest_word(spans, size, bold)) > width:
        size = max(least, min(size - 1, size * width // widest))
    return size


def draw_lines(
    surface: pygame.Surface,
    lines: tuple[Line, ...],
    rect: pygame.Rect,
    size: int,
    colour: str,
    bold: bool = False,
    align: Align = "left",
    theme: Theme | None = None,
) -> None:
    """Draw lines, centred between the top and the bottom of `rect`. Toned words need the `theme`."""
    step = line_height(size)
    y = rect.centery - step * len(lines) // 2
    for line in lines:
        spare = rect.w - line_width(line, size, bold)
        x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        for run in line if surface.get_clip().colliderect(rect.x, y, rect.w, step) else ():
            box = pygame.Rect(x, y, _run_width(run, size, bold), step)
            if run.tone is None or theme is None:
                image = label(run.text, size, colour, bold)
                surface.blit(image, image.get_rect(midleft=box.midleft))
            else:
                _draw_toned(surface, run, run.tone % len(theme.tones), box, size, theme)
            x = box.right
        y += step


def _draw_toned(
    surface: pygame.Surface, run: TextRun, tone: int, box: pygame.Rect, size: int, theme: Theme
) -> None:
    rounded_box(surface, theme.tones[tone], box.inflate(0, -size // 8), size // 3)
    if run.badge:
        shape = sprite(f"marks/badge-{tone}", size * 4 // 5, tint=theme.shade)
        surface.blit(shape, shape.get_rect(midleft=(box.x + size // 4, box.centery)))
    image = label(run.text, size, theme.shade, True)
    surface.blit(image, image.get_rect(midright=(box.right - size // 4, box.centery)))
