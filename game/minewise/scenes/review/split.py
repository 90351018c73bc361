"""A game's time as a bar in three parts."""

from functools import partial
from itertools import accumulate, pairwise

import pygame

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.figures import UNKNOWN
from minewise.coach.analysis.speed.rhythm import Split
from minewise.ui.look import Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import Ink
from minewise.ui.widgets import Canvas, Column, Figure, Row, Sized, Widget

_INKS: tuple[Ink, ...] = ("info", "good", "bad")


def split_bar(split: Split) -> Widget:
    # Rounding the running total makes the parts, as shown, add up to the time as shown.
    ends = [
        round(float(f"{ms / 1000:.1f}") * 10) for ms in accumulate((part or 0 for part in split), initial=0)
    ]
    tenths = [end - start for start, end in pairwise(ends)]
    captions = tr("Thinking"), tr("Moving"), tr("Wasted")
    parts = (
        Sized(
            Figure(
                UNKNOWN if ms is None else tr("{seconds} s", seconds=f"{shown / 10:.1f}"),
                caption,
                ink=ink,
                size=16,
            ),
            grow=1,
        )
        for ms, shown, caption, ink in zip(split, tenths, captions, _INKS, strict=True)
    )
    return Column(Canvas(partial(_paint_split, ends), 12), Row(*parts, gap=4), gap=4)


def _paint_split(ends: list[int], surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    edges = [rect.x + (rect.w + look.px(2)) * end // max(ends[-1], 1) for end in ends]
    for (left, right), ink in zip(pairwise(edges), _INKS, strict=True):
        if (width := right - left - look.px(2)) > 0:
            rounded_box(
                surface,
                look.theme.ink(ink),
                pygame.Rect(left, rect.y, width, rect.h),
                min(look.px(4), width // 2),
            )
