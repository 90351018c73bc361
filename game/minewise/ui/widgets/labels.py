"""Widgets that only show something."""

from collections.abc import Callable, Sequence

import pygame

from minewise.solver.explanation import Beat, Span
from minewise.ui import text
from minewise.ui.look import BODY, HEADING, SMALL, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Ink
from minewise.ui.widgets.base import Widget
from minewise.ui.widgets.boxes import Column


def _spans_of(words: str | Beat) -> tuple[Span, ...]:
    return (Span(words),) if isinstance(words, str) else words.spans


class Text(Widget):
    """Wrapped text. A Beat's toned words take the colours and shapes of its marks."""

    def __init__(
        self,
        words: str | Beat,
        *,
        size: int = BODY,
        bold: bool = False,
        ink: Ink = "text",
        align: text.Align = "left",
        grow: int = 0,
        room_for: Sequence[str | Beat] = (),
    ) -> None:
        """The text asks for the height of the tallest of `room_for`, and shrinks if it gets less."""
        self._room_for = list(map(_spans_of, room_for))
        self._spans = _spans_of(words)
        self._size, self._bold, self.grow = size, bold, grow
        self._ink: Ink = ink
        self._align: text.Align = align

    def spoken(self) -> str:
        return "".join(span.text for span in self._spans)

    def natural_width(self) -> int:
        return text.widest(self._spans, self.look.text_px(self._size), self._bold)

    @property
    def shrinks(self) -> bool:
        """Whether the text is drawn smaller, and so whole, when it gets less room than it asks for."""
        return bool(self._room_for)

    def least_width(self) -> int:
        return 0 if self.shrinks else text.widest_word(self._spans, self.look.text_px(self._size), self._bold)

    def height_for(self, width: int) -> int:
        size = self._fitted(width)
        lines = max(
            len(text.wrap(spans, size, self._bold, width)) for spans in (self._spans, *self._room_for)
        )
        return lines * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        size = self._fitted(self.rect.w)
        lines = text.wrap(self._spans, size, self._bold, self.rect.w)
        while self.shrinks and len(lines) * text.line_height(size) > self.rect.h and size > self.look.px(11):
            size -= max(1, size // 16)
            lines = text.wrap(self._spans, size, self._bold, self.rect.w)
        colour = self.look.theme.ink(self._ink)
        rect = self.rect.move_to(h=len(lines) * text.line_height(size)) if self._room_for else self.rect
        text.draw_lines(surface, lines, rect, size, colour, self._bold, self._align, self.look.theme)

    def _fitted(self, width: int) -> int:
        size, texts = self.look.text_px(self._size), (self._spans, *self._room_for)
        return min(text.size_to_fit(spans, size, self._bold, width) for spans in texts)


class SilentText(Text):
    """A filler, which a screen reader need not count through."""

    def spoken(self) -> str:
        return ""


class Chip(Widget):
    """A word or two in an outlined pill."""

    def __init__(self, words: str, ink: Ink = "accent") -> None:
        self._words = words
        self._ink: Ink = ink

    def spoken(self) -> str:
        return self._words

    def natural_width(self) -> int:
        return text.widest((Span(self._words),), self._size, True) + self.look.px(20)

    def least_width(self) -> int:
        return self.natural_width()

    def height_for(self, width: int) -> int:
        return text.line_height(self._size) + self.look.px(4)

    def draw(self, surface: pygame.Surface) -> None:
        pill = pygame.Rect(0, 0, min(self.natural_width(), self.rect.w), self.height_for(0))
        pill.midleft = self.rect.midleft
        rounded_box(surface, self.look.theme.ink(self._ink), pill, pill.h // 2, self.look.px(2))
        image = self._image(self._size * pill.w // self.natural_width())
        blit_centred(surface, image, pill.center)

    @property
    def _size(self) -> int:
        """The chip's text size, which grows less than running text because a chip shares its line."""
        return self.look.px(self.look.grown(SMALL))

    def _image(self, size: int) -> pygame.Surface:
        return text.label(self._words, size, self.look.theme.ink(self._ink), True)


class Figure(Column):
    """A number over its caption."""

    def __init__(self, value: str, caption: str, *, ink: Ink = "text", size: int = HEADING) -> None:
        super().__init__(
            Text(value, size=size, bold=True, ink=ink, align="centre"),
            Text(caption, size=SMALL, ink="muted", align="centre"),
            gap=0,
        )


class Picture(Widget):
    """A sprite, such as "star" or "icons/hint". It shrinks to fit, and `ink` colours an icon."""

    def __init__(
        self, name: str, width: int, height: int = 0, *, ink: Ink | None = None, says: str = ""
    ) -> None:
        self._name, self._width, self._height, self._says = name, width, height or width, says
        self._ink: Ink | None = ink

    def spoken(self) -> str:
        return self._says

    def natural_width(self) -> int:
        return self.look.px(self._width)

    def height_for(self, width: int) -> int:
        return min(width, self.natural_width()) * self._height // self._width

    def draw(self, surface: pygame.Surface) -> None:
        size = min(self.rect.w, self.natural_width()), self.height_for(self.rect.w)
        tint = self._ink and self.look.theme.ink(self._ink)
        blit_centred(surface, sprite(self.look.theme.picture(self._name), *size, tint), self.rect.center)


class Canvas(Widget):
    """A widget drawn by a function, `paint(surface, rect, look)`, such as a chart."""

    def __init__(
        self,
        paint: Callable[[pygame.Surface, pygame.Rect, Look], None],
        height: int,
        *,
        width: int = 0,
        grow: int = 0,
        says: str = "",
    ) -> None:
        self._paint, self._height, self._width, self.grow, self._says = paint, height, width, grow, says

    def spoken(self) -> str:
        return self._says

    def natural_width(self) -> int:
        return self.look.px(self._width)

    def least_width(self) -> int:
        return self.natural_width()

    def height_for(self, width: int) -> int:
        return self.look.px(self._height)

    def draw(self, surface: pygame.Surface) -> None:
        self._paint(surface, self.rect, self.look)
