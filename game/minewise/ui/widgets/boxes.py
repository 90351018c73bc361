"""Widgets that arrange others. A child that is None is left out."""

from collections.abc import Iterable
from typing import Literal

import pygame

from minewise.ui.look import CONTROL, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import Ink
from minewise.ui.widgets.base import Child, Widget

_MOST_SHRINKING = 0.75  # A grid drops a column before its words get smaller than this.


def _shares(spare: int, children: Iterable[Widget]) -> list[int]:
    weights = [child.grow for child in children]
    shares = []
    for place, weight in enumerate(weights):
        shares.append(max(spare, 0) * weight // sum(weights[place:]) if weight else 0)
        spare -= shares[-1]
    return shares


def _widened(widths: list[int], least: list[int], room: int, control: int) -> list[int]:
    """Those that are too narrow for their words take what the others can spare."""
    if all(own >= needed for own, needed in zip(widths, least, strict=True)):
        return widths
    if sum(least) > room:  # Words must shrink, but no button below a fingertip if that can be helped.
        kept = [min(needed, control, room // len(least)) for needed in least]
    else:
        kept, least = least, [max(pair) for pair in zip(widths, least, strict=True)]
    share = min(1.0, (room - sum(kept)) / max(sum(least) - sum(kept), 1))
    return [low + int((high - low) * share) for low, high in zip(kept, least, strict=True)]


class Space(Widget):
    """A gap of `size`, or with no size, all the spare room."""

    def __init__(self, size: int = 0) -> None:
        self._size, self.grow = size, 0 if size else 1

    def natural_width(self) -> int:
        return self.look.px(self._size)

    def height_for(self, width: int) -> int:
        return self.look.px(self._size)


class Column(Widget):
    """Each child gets the full width. Those that `grow` share the height that the others leave."""

    def __init__(self, *children: Child, gap: int = 8, grow: int = 0) -> None:
        self.children = [child for child in children if child]
        self._gap, self.grow = gap, grow

    def natural_width(self) -> int:
        return max((child.natural_width() for child in self.children), default=0)

    def height_for(self, width: int) -> int:
        gaps = self.look.px(self._gap) * max(len(self.children) - 1, 0)
        return gaps + sum(child.height_for(width) for child in self.children)

    def place(self, rect: pygame.Rect) -> None:
        self.rect, gap, y = rect, self.look.px(self._gap), rect.y
        heights = [0 if child.grow else child.height_for(rect.w) for child in self.children]
        shares = _shares(rect.h - sum(heights) - gap * (len(heights) - 1), self.children)
        for child, height, share in zip(self.children, heights, shares, strict=True):
            child.place(pygame.Rect(rect.x, y, rect.w, height + share))
            y += height + share + gap


class Row(Widget):
    """Each child gets the full height. Those that `grow` share the width that the others leave."""

    def __init__(
        self,
        *children: Child,
        gap: int = 8,
        grow: int = 0,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        self.children = [child for child in children if child]
        self._gap, self.grow, self._align = gap, grow, align
        self._measured: dict[tuple[int, Look], list[int]] = {}

    def natural_width(self) -> int:
        return self._gaps() + sum(child.natural_width() for child in self.children)

    def least_width(self) -> int:
        return self._gaps() + sum(child.least_width() for child in self.children)

    def height_for(self, width: int) -> int:
        sized = zip(self.children, self._widths(width), strict=True)
        return max((child.height_for(own) for child, own in sized), default=0)

    def place(self, rect: pygame.Rect) -> None:
        self.rect, widths = rect, self._widths(rect.w)
        spare = rect.w - sum(widths) - self._gaps()
        x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[self._align]
        for child, width in zip(self.children, widths, strict=True):
            child.place(pygame.Rect(x, rect.y, width, rect.h))
            x += width + self.look.px(self._gap)

    def _gaps(self) -> int:
        return self.look.px(self._gap) * max(len(self.children) - 1, 0)

    def _widths(self, width: int) -> list[int]:
        """Every box around this one asks again."""
        if (key := (width, self.look)) not in self._measured:
            self._measured[key] = self._share_out(width)
        return self._measured[key]

    def _share_out(self, width: int) -> list[int]:
        room = max(width - self._gaps(), 0)
        widths = [0 if child.grow else child.natural_width() for child in self.children]
        # Where they do not fit, the widest give way, and wrap their text.
        growers = sum(child.grow > 0 and child.natural_width() > 0 for child in self.children)
        limit = max(room - min(growers * self.look.px(48), room // 2), 0)
        for rank, own in enumerate(ordered := sorted(widths)):
            most = (limit - sum(ordered[:rank])) // (len(widths) - rank)
            if own > most:
                widths = [min(other, most) for other in widths]
                break
        shares = _shares(room - sum(widths), self.children)
        widths = [own + share for own, share in zip(widths, shares, strict=True)]
        return _widened(widths, [child.least_width() for child in self.children], room, self.look.px(CONTROL))


class Flow(Widget):
    """A row, or a column where a row would squeeze its words."""

    def __init__(self, *children: Child, gap: int = 8) -> None:
        self._row, self._column = Row(*children, gap=gap), Column(*children, gap=min(gap, 8))
        self.children = self._row.children

    def natural_width(self) -> int:
        return self._box(1 << 20).natural_width()

    def height_for(self, width: int) -> int:
        return self._box(width).height_for(width)

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        self._box(rect.w).place(rect)

    def _box(self, width: int) -> Widget:
        self._row.look = self._column.look = self.look
        return self._row if self._row.least_width() <= width else self._column


class GridBox(Widget):
    """Equal columns: as many as fit at `least` wide each (more with large text), up to `most`."""

    def __init__(
        self, *children: Child, least: int = 144, most: int = 99, gap: int = 8, fill: bool = True
    ) -> None:
        """With `fill`, the rows are evened out, and a short last row is stretched to the full width."""
        self.children = [child for child in children if child]
        self._least, self._most, self._gap, self._fill = least, most, gap, fill

    def natural_width(self) -> int:
        return min(len(self.children), self._most) * (
            self.look.text_px(self._least) + self.look.px(self._gap)
        )

    def height_for(self, width: int) -> int:
        return max((rect.bottom for rect in self._cells(width)), default=0)

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        for child, cell in zip(self.children, self._cells(rect.w), strict=True):
            child.place(cell.move(rect.topleft))

    def _cells(self, width: int) -> list[pygame.Rect]:
        gap, count = self.look.px(self._gap), len(self.children)
        least = max(self.look.text_px(self._least), int(self.least_width() * _MOST_SHRINKING))
        columns = max(1, min(self._most, (width + gap) // (least + gap)))
        if self._fill and count:
            columns = -(-count // -(-count // columns))
        cells: list[pygame.Rect] = []
        y = 0
        for start in range(0, count, columns):
            row = self.children[start : start + columns]
            slots = len(row) if self._fill else columns
            edges = [(width + gap) * place // slots for place in range(len(row) + 1)]
            spans = [(edges[place], edges[place + 1] - edges[place] - gap) for place in range(len(row))]
            height = max(child.height_for(own) for child, (_, own) in zip(row, spans, strict=True))
            cells += [pygame.Rect(x, y, own, height) for x, own in spans]
            y += height + gap
        return cells


class Sized(Widget):
    """One child, with padding, a set width or height, or a share of the spare room."""

    def __init__(
        self,
        child: Widget,
        *,
        width: int = 0,
        height: int = 0,
        least_height: int = 0,
        pad: int = 0,
        grow: int = 0,
    ) -> None:
        self.children, self._least_height = [child], least_height
        self._width, self._height, self._pad, self.grow = width, height, pad, grow

    def natural_width(self) -> int:
        return self.look.px(self._width) or self.children[0].natural_width() + 2 * self.look.px(self._pad)

    def least_width(self) -> int:
        return self.look.px(self._width) or super().least_width() + 2 * self.look.px(self._pad)

    def height_for(self, width: int) -> int:
        pad = 2 * self.look.px(self._pad)
        height = self.look.px(self._height) or self.children[0].height_for(max(width - pad, 0)) + pad
        return max(height, self.look.px(self._least_height))

    def place(self, rect: pygame.Rect) -> None:
        self.rect, pad = rect, self.look.px(self._pad)
        self.children[0].place(
            pygame.Rect(rect.x + pad, rect.y + pad, max(rect.w - 2 * pad, 0), max(rect.h - 2 * pad, 0))
        )


class Card(Sized):
    """A column on a rounded panel. `edge` colours its outline."""

    def __init__(
        self, *children: Child, pad: int = 16, gap: int = 8, grow: int = 0, edge: Ink | None = None
    ) -> None:
        super().__init__(Column(*children, gap=gap), pad=pad, grow=grow)
        self._edge = edge

    def draw(self, surface: pygame.Surface) -> None:
        theme, px = self.look.theme, self.look.px
        rounded_box(surface, theme.panel, self.rect, px(16))
        colour = theme.ink(self._edge) if self._edge else theme.edge
        rounded_box(surface, colour, self.rect, px(16), px(2 if self._edge or theme.outline else 1))


class Centred(Widget):
    """One child in the middle, at most `width` wide (its natural width if that is 0)."""

    def __init__(self, child: Widget, *, width: int = 0, grow: int = 0, stretch: bool = False) -> None:
        """With `stretch`, the child gets the full height."""
        self.children = [child]
        self._width, self.grow, self._stretch = width, grow, stretch

    def natural_width(self) -> int:
        return self.look.text_px(self._width) or self.children[0].natural_width()

    def height_for(self, width: int) -> int:
        return self.children[0].height_for(min(width, self.natural_width()))

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        height = rect.h if self._stretch else min(rect.h, self.height_for(rect.w))
        inner = pygame.Rect(0, 0, min(rect.w, self.natural_width()), height)
        inner.center = rect.center
        self.children[0].place(inner)
