"""Buttons."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pygame

from minewise.base.i18n import tr
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.inputs import Point
from minewise.ui.look import BODY, CONTROL, CORNER, SMALL
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Style, mix
from minewise.ui.widgets.base import Widget

# The icon goes beside the label, above it, or alone with the label as its tip.
ButtonShape = Literal["beside", "above", "icon"]

_LIP, _PAD = 4, 12
# Buttons with these icons are often pressed several times running.
_PRESSED_IN_RUNS = ("undo", "redo", "plus", "minus", "left", "right", "erase", "hint")


class _Block(NamedTuple):
    lines: tuple[text.Line, ...]
    size: int
    bold: bool

    @property
    def height(self) -> int:
        return len(self.lines) * text.line_height(self.size)

    @property
    def width(self) -> int:
        return max(text.line_width(line, self.size, self.bold) for line in self.lines)


class Button(Widget):
    focusable = True
    icon_size, icon_gap = 24, 8
    inset = 0  # If set, an icon beside the label stands this far from the left edge, and not in the middle.
    padding = 12  # The padding is the sum of the space above and below.

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        *,
        key: str = "",
        icon: str = "",
        shape: ButtonShape = "beside",
        style: Style = "plain",
        detail: str = "",
        selected: bool | None = None,
        enabled: bool = True,
        size: int = BODY,
        grow: int = 0,
        repeats: bool = False,
    ) -> None:
        """`icon` is in `assets/sprites/icons`. `selected` is for a button that stays on or off."""
        self.label, self.key, self.enabled, self.selected, self.grow = (
            label,
            key or label,
            enabled,
            selected,
            grow,
        )
        self.repeats = repeats or icon in _PRESSED_IN_RUNS
        self._action, self.icon, self._shape = action, icon, shape
        self._detail = detail
        self.label_size = SMALL if shape == "above" else size
        self._style: Style = "primary" if selected else style
        self.tip = label if shape == "icon" else ""

    def press(self) -> None:
        if self.enabled:
            self._action()

    def spoken(self) -> str:
        state = tr("unavailable") if not self.enabled else tr("selected") if self.selected else ""
        return ", ".join(part for part in (self.label, self._detail, state) if part)

    def natural_width(self) -> int:
        px = self.look.px
        if self._shape == "icon":
            return px(CONTROL)
        words = max(block.width for block in self._blocks(1 << 20))
        return max(px(CONTROL), words + self._icon_room(1 << 20) + 2 * px(_PAD + 4))

    def least_width(self) -> int:
        look = self.look
        if self._shape == "icon":
            return look.px(CONTROL)
        label = text.widest_word((Span(self.label),), look.text_px(self.label_size), True)
        detail = text.widest_word((Span(self._detail),), look.text_px(self._detail_size), False)
        return max(look.px(CONTROL), max(label, detail) + look.px(8 if self._shape == "above" else 16))

    def height_for(self, width: int) -> int:
        px = self.look.px
        beside = px(self.icon_size) if self._icon_room(width) else 0
        return max(px(CONTROL), max(self._content_height(width), beside) + px(_LIP + self.padding))

    def draw(self, surface: pygame.Surface) -> None:
        rect, px = self.rect, self.look.px
        if min(rect.size) < px(CORNER):
            return
        face = self.draw_face(surface)
        theme = self.look.theme
        colour = theme.keys[self._style].label
        if not self.enabled:
            colour = mix(theme.muted, theme.background, 0.4)
        self.draw_content(surface, face, colour)
        if self.selected:
            mark = pygame.Rect(0, 0, min(px(24), face.w // 2), px(3))
            mark.midbottom = face.centerx, face.bottom - px(2)
            rounded_box(surface, colour, mark, px(2))
        if self.focused:
            focus_ring(surface, rect, px(CORNER), px(3), theme.focus)

    def draw_face(self, surface: pygame.Surface) -> pygame.Rect:
        """Draw the blank button, and return where its face is."""
        rect, theme, px = self.rect, self.look.theme, self.look.px
        colour, lip, _ = theme.keys[self._style]
        face, drop = pygame.Rect(rect.x, rect.y, rect.w, rect.h - px(_LIP)), 0
        if not self.enabled:
            colour, drop = mix(theme.keys["quiet"].face, theme.background, 0.55), px(_LIP) // 2
            rim = mix(theme.edge, theme.background, 0.5)
        else:
            rounded_box(surface, lip, face.move(0, px(_LIP)), px(CORNER))
            pale = pygame.Color(colour).grayscale().r > 200 and self._style != "primary"
            rim = theme.outline or (lip if pale else mix(colour, theme.light, 0.18))
            if self.key in self.attention.held:
                colour, drop = mix(colour, theme.shade, 0.12), px(_LIP) - 1
            elif self.key == self.attention.hover:
                colour = mix(colour, theme.light, 0.14)
        face = face.move(0, drop)
        rounded_box(surface, colour, face, px(CORNER))
        rounded_box(surface, rim, face, px(CORNER), max(px(2 if theme.outline else 1), 1))
        return face

    def draw_icon(self, surface: pygame.Surface, centre: Point, colour: str) -> None:
        blit_centred(surface, sprite(f"icons/{self.icon}", self.look.px(self.icon_size), tint=colour), centre)

    @property
    def _detail_size(self) -> int:
        """The detail's size, kept below the label's because a label grows less than running text."""
        return min(SMALL, self.label_size - 1)

    def _icon_room(self, width: int) -> int:
        """The width that an icon beside the label takes. In a narrow button the words come first."""
        if not self.icon or self._shape != "beside":
            return 0
        room, size = self.look.px(self.icon_size + self.icon_gap), self.look.text_px(self.label_size)
        return (
            room
            if text.size_to_fit(self.label, size, True, width - room - self.look.px(max(16, self.inset + 8)))
            == size
            else 0
        )

    def _blocks(self, width: int) -> list[_Block]:
        room = max(
            width
            - self._icon_room(width)
            - self.look.px(8 if self._shape == "above" else max(16, self.inset + 8)),
            1,
        )
        blocks = []
        for words, wanted, bold in (
            (self.label, self.label_size, True),
            (self._detail, self._detail_size, False),
        ):
            if words or bold:
                size = text.size_to_fit(words, self.look.text_px(wanted), bold, room)
                blocks.append(_Block(text.wrap((Span(words),), size, bold, room), size, bold))
        return blocks

    def _content_height(self, width: int) -> int:
        if self._shape == "icon":
            return 0
        return self._icon_height() + sum(block.height for block in self._blocks(width))

    def _icon_height(self) -> int:
        """The height that an icon above the label takes, allowing for the space that a line of text has."""
        return self.look.px(self.icon_size + self.icon_gap - 8) if self.icon and self._shape == "above" else 0

    def draw_content(self, surface: pygame.Surface, face: pygame.Rect, colour: str) -> None:
        if self._shape == "icon":
            self.draw_icon(surface, face.center, colour)
            return
        blocks, room, side = self._blocks(face.w), self._icon_room(face.w), self.look.px(self.icon_size)
        width = max(block.width for block in blocks)
        x, y = face.centerx - (width - room) // 2, face.centery - self._content_height(face.w) // 2
        if room:
            x = min(x, face.x + self.look.px(self.inset) + room) if self.inset else x
            self.draw_icon(surface, (x - room + side // 2, face.centery), colour)
        elif above := self._icon_height():
            self.draw_icon(surface, (face.centerx, y + side // 2 + self.look.px(1)), colour)
            y += above
        for block in blocks:
            box = pygame.Rect(x, y, width, block.height)
            text.draw_lines(
                surface, block.lines, box, block.size, colour, block.bold, "left" if room else "centre"
            )
            y += block.height
