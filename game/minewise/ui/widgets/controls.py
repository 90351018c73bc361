"""Widgets that set a value."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame

from minewise.base.i18n import tr
from minewise.ui.look import CONTROL, CORNER, SMALL
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Theme
from minewise.ui.widgets.base import Widget
from minewise.ui.widgets.boxes import Centred, Column, Flow, GridBox, Row, Sized
from minewise.ui.widgets.buttons import Button
from minewise.ui.widgets.labels import Canvas, Text

T = TypeVar("T")


class Switch(Row):
    """On or off. The whole row can be pressed."""

    focusable = anchored = True

    def __init__(
        self, label: str, on: bool, action: Callable[[bool], object], *, key: str, detail: str = ""
    ) -> None:
        words = Column(
            Text(label, bold=True), Text(detail, size=SMALL, ink="muted") if detail else None, gap=0
        )
        knob = Canvas(
            lambda surface, rect, look: self._draw_knob(surface, rect, look.theme), CONTROL, width=56
        )
        super().__init__(Centred(words, width=9999, grow=1), knob, gap=16)
        self.label, self.key, self.selected = label, key, on
        self._action, self._detail = action, detail

    def press(self) -> None:
        self._action(not self.selected)

    def spoken(self) -> str:
        return f"{self.label}, {tr('on') if self.selected else tr('off')}. {self._detail}".strip()

    def draw(self, surface: pygame.Surface) -> None:
        if self.focused:
            px = self.look.px
            focus_ring(surface, self.rect.inflate(px(14), px(4)), px(CORNER), px(3), self.look.theme.focus)

    def _draw_knob(self, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        px = self.look.px
        track = pygame.Rect(0, 0, px(56), px(32))
        track.center = rect.center
        knob = pygame.Rect(0, 0, px(24), px(24))
        knob.center = track.centerx + px(12 if self.selected else -12), track.centery
        if self.selected:
            rounded_box(surface, theme.highlight, track, px(16))
        else:
            rounded_box(surface, theme.muted, track, px(16), px(2))
        rounded_box(surface, theme.shade if self.selected else theme.muted, knob, px(12))
        if self.selected:
            blit_centred(surface, sprite("icons/check", px(16), tint=theme.highlight), knob.center)


class _Option(Button):
    anchored = True


class Choice(GridBox):
    """One of a few values. Each button's key is `<key>:<value>`."""

    def __init__(
        self, labels: Mapping[T, str], chosen: T, action: Callable[[T], object], *, key: str, least: int = 88
    ) -> None:
        buttons = (
            _Option(
                label,
                partial(action, value),
                key=f"{key}:{value}",
                style="quiet",
                selected=value == chosen,
                size=15,
            )
            for value, label in labels.items()
        )
        super().__init__(*buttons, least=least)


class Stepper(Flow):
    """A number between minus and plus, whose keys are `<key>:less` and `<key>:more`."""

    def __init__(
        self,
        label: str,
        value: int,
        allowed: range,
        action: Callable[[int], object],
        *,
        key: str,
        unit: str = "",
        shown: str = "",
        typed: Callable[[], object] | None = None,
    ) -> None:
        """With `typed`, the number is a button too."""
        shown = shown or f"{value}{unit}"
        less, more = max(value - allowed.step, allowed[0]), min(value + allowed.step, allowed[-1])
        middle: Widget = Text(shown, bold=True, align="centre", ink="accent")
        if typed:
            middle = Button(shown, typed, key=key, style="quiet")
        buttons = Row(
            _Step(
                tr("{name}: less", name=label),
                shown,
                partial(action, less),
                f"{key}:less",
                "minus",
                less != value,
            ),
            Sized(middle, width=88),
            _Step(
                tr("{name}: more", name=label),
                shown,
                partial(action, more),
                f"{key}:more",
                "plus",
                more != value,
            ),
        )
        super().__init__(Text(label, bold=True, grow=1), Centred(buttons))


class _Step(Button):
    anchored = True

    def __init__(
        self, label: str, shown: str, action: Callable[[], object], key: str, icon: str, enabled: bool
    ) -> None:
        super().__init__(label, action, key=key, icon=icon, shape="icon", detail=shown, enabled=enabled)
        self.tip = ""
