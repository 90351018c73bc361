"""What is wrong with how a screen is laid out: split or cut words, overlaps, and controls out of reach."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any
from unittest.mock import patch

import pygame

from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.form import Form
from minewise.ui.layout import Placed
from minewise.ui.widgets import Scroll, Space, Widget

_LEAST_CONTROL = 44  # In design pixels. A week of 48 px days does not fit across a phone.
_LEAST_TEXT = 10
_EVERYWHERE = pygame.Rect(-(10**6), -(10**6), 2 * 10**6, 2 * 10**6)
_wrap = text.wrap


class _Label(pygame.Surface):
    """As large as the words would be, and blank."""

    words: str
    text_size: int


@lru_cache(maxsize=512)
def _label(words: str, size: int, colour: str, bold: bool = False) -> _Label:
    label = _Label(text.font(size, bold).size(words), pygame.SRCALPHA)
    label.words, label.text_size = words, size
    return label


class _Tracing(pygame.Surface):
    """A widget draws on it at no cost, and it notes the words."""

    def __init__(self) -> None:
        super().__init__((1, 1))
        self.labels: list[tuple[_Label, pygame.Rect]] = []
        self.split: list[str] = []

    def get_clip(self) -> pygame.Rect:
        return _EVERYWHERE

    def blit(self, source: pygame.Surface, dest: Any = (0, 0), *args: Any, **flags: Any) -> pygame.Rect:
        if isinstance(source, _Label) and hasattr(source, "words") and source.words.strip():
            # A line of text is taller than its letters.
            ink = source.get_rect(topleft=(dest[0], dest[1])).inflate(0, -source.text_size // 2)
            self.labels.append((source, ink))
        return pygame.Rect()

    def wrap(self, spans: tuple[Span, ...], size: int, bold: bool, width: int) -> tuple[text.Line, ...]:
        lines = _wrap(spans, size, bold, width)
        if len(lines) > 1:
            shown = {word for line in lines for word in "".join(run.text for run in line).split()}
            words = "".join(span.text for span in spans).split()
            self.split += [word for word in words if word not in shown and len(word) <= text.LONGEST_WORD]
        return lines


def faults_in(form: Form, window: pygame.Rect) -> Iterator[str]:
    yield from _word_faults(form)
    yield from _place_faults(form, window)
    yield from _reach_faults(form, window)


def _name(widget: Widget) -> str:
    return repr(widget.key or widget.spoken()[:30] or type(widget).__name__)


def _word_faults(form: Form) -> Iterator[str]:
    paper = _Tracing()
    with patch.multiple(text, label=_label, wrap=paper.wrap):
        for widget, _, _ in form.placed:
            if widget.key in ("board", "files", "path", "text", "number") and widget.takes_pointer:
                continue
            paper.labels, paper.split = [], []
            widget.draw(paper)
            room = widget.rect.inflate(widget.look.px(8), widget.look.px(8))  # A badge overhangs a little.
            yield from (f"{word!r} is split" for word in paper.split)
            for label, rect in paper.labels:
                if not room.contains(rect):
                    yield f"{label.words!r} does not fit in {_name(widget)}"
                if label.text_size < _LEAST_TEXT * widget.look.scale and not widget.live:
                    yield f"{label.words!r} is too small to read"
            for (one, here), (other, there) in combinations(paper.labels[:40], 2):
                if here.colliderect(there) and one.words != other.words:
                    yield f"{one.words!r} is written over {other.words!r}"


def _shown(placed: Placed) -> pygame.Rect:
    return placed.widget.rect.clip(placed.scroll.rect) if placed.scroll else placed.widget.rect


def _place_faults(form: Form, window: pygame.Rect) -> Iterator[str]:
    solid = []
    for placed in form.placed:
        widget, scroll, in_control = placed
        if isinstance(widget, Scroll) and widget.reach and widget.rect.h < widget.look.px(_LEAST_CONTROL):
            yield f"{_name(widget)} has no room to scroll in"
        if isinstance(widget, Space) or (widget.children and not widget.focusable):
            continue
        room = scroll.children[0].rect if scroll else window
        if widget.rect and not room.inflate(2, 2).contains(widget.rect):
            yield f"{_name(widget)} is cut off"
        decoration = widget.live and not (
            widget.key or widget.spoken()
        )  # Such as points flying over a board.
        if not (in_control or decoration):
            solid.append(placed)
    for one, other in combinations(solid, 2):
        same = one.scroll is other.scroll
        here, there = (one.widget.rect, other.widget.rect) if same else (_shown(one), _shown(other))
        if min(here.clip(there).size) > 1:
            yield f"{_name(one.widget)} overlaps {_name(other.widget)}"


def _reach_faults(form: Form, window: pygame.Rect) -> Iterator[str]:
    focus, scrolled = form.attention.focus, dict(form.attention.scrolled)
    for placed in form.placed:
        if (widget := placed.widget).focusable:
            if not _shown(placed).contains(widget.rect):
                form.move_focus(widget.key, quietly=True)
            seen = _shown(placed).clip(window)
            on_top = next(
                (target.widget for target in form.targets() if target.area.collidepoint(seen.center)), None
            )
            if min(seen.size) < widget.look.px(_LEAST_CONTROL) or on_top is not widget:
                yield f"{_name(widget)} cannot be pressed: {seen.w}×{seen.h} of it shows"
    form.attention.focus = focus
    for key, offset in scrolled.items():
        if isinstance(scroll := form.find(key), Scroll):
            scroll.scroll_to(offset)
