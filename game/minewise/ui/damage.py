"""Which parts of a screen look different from when it was last drawn."""

from typing import Protocol, runtime_checkable

import pygame

from minewise.ui.layout import Placed
from minewise.ui.widgets import Button, Card, Picture, Scroll, Text, Widget

_REACH = 24  # A widget may draw this far outside its place.
_MOST_AREAS = 12
# These look the same whenever their fields are the same. Any other widget may have changed.
_PLAIN = (Button, Card, Picture, Text)
_UNSEEN = ("look", "attention", "children", "_action")


@runtime_checkable
class Patching(Protocol):
    """A live widget that knows all that it shows, and so just where it has changed."""

    def changed_areas(self) -> list[pygame.Rect]: ...


@runtime_checkable
class Describing(Protocol):
    """A large widget that draws little, and says what."""

    def appearance(self) -> object: ...


class FormDamage:
    def __init__(self) -> None:
        self._drawn: list[tuple[pygame.Rect, object]] = []

    def since_last(self, placed: list[Placed]) -> list[pygame.Rect]:
        drawing = (entry for entry in placed if type(entry.widget).draw is not Widget.draw)
        now = [(area, _appearance(entry.widget)) for entry in drawing if (area := _reach(entry))]
        before, self._drawn = self._drawn, now
        gone, come = [old for old in before if old not in now], [new for new in now if new not in before]
        return [area for area, _ in gone + come]


def live_areas(placed: Placed) -> list[pygame.Rect]:
    widget, visible = placed.widget, placed.visible()
    return (
        [area.clip(visible) for area in widget.changed_areas()] if isinstance(widget, Patching) else [visible]
    )


def merged(areas: list[pygame.Rect], within: pygame.Rect) -> list[pygame.Rect]:
    """A few rectangles that cover them all, and do not overlap."""
    apart: list[pygame.Rect] = []
    for area in filter(None, map(within.clip, areas)):
        while (other := area.collidelist(apart)) >= 0:
            area.union_ip(apart.pop(other))
        apart.append(area)
    return [apart[0].unionall(apart)] if len(apart) > _MOST_AREAS else apart


def _reach(placed: Placed) -> pygame.Rect:
    widget, grown = placed.widget, 2 * placed.widget.look.px(_REACH)
    area = widget.rect.inflate(grown, grown)
    return area.clip(placed.scroll.window) if placed.scroll else area


def _appearance(widget: Widget) -> object:
    if type(widget) in _PLAIN:
        fields = {name: value for name, value in vars(widget).items() if name not in _UNSEEN}
        key, attention = widget.key, widget.attention
        touched = key and (widget.focused, attention.hover == key, key in attention.held)
        return type(widget), fields | {"rect": widget.rect.copy()}, touched
    if type(widget) is Scroll:
        return widget.offset, widget.reach
    if widget.live and isinstance(widget, Patching):
        return widget
    return (type(widget), widget.appearance()) if isinstance(widget, Describing) else object()
