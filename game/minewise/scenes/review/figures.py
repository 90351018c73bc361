"""A game's figures: how its time was split, and the community's counts."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

import pygame

from minewise.base.i18n import tr
from minewise.coach.review.study import Study
from minewise.coach.speed.figures import UNKNOWN, listed
from minewise.coach.speed.rhythm import Split
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import Ink
from minewise.ui.widgets import Canvas, Column, Figure, Grid, Row, Sized, Text, Widget
from minewise.ui.widgets.rows import ListRow, closable_heading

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


@dataclass
class FiguresDialog(Dialog):
    """A press on a figure explains it."""

    study: Study
    chosen: str = "bbbv"

    def __post_init__(self) -> None:
        self.width, self.focus = 600, f"figure:{self.chosen}"

    def build(self, scene: Scene) -> Widget:
        figures = listed(self.study.speed.figures, self.study.zini)
        tiles = (
            ListRow(
                Sized(Figure(figure.value, figure.title, size=18), grow=1),
                key=f"figure:{figure.key}",
                says=f"{figure.title}: {figure.value}",
                action=partial(self._explain, scene, figure.key, figure.explanation),
                selected=figure.key == self.chosen,
            )
            for figure in figures
        )
        words = next(figure.explanation for figure in figures if figure.key == self.chosen)
        return Column(
            closable_heading(tr("Figures"), scene.close_dialog, "close"),
            Text(words, size=SMALL + 1, room_for=[figure.explanation for figure in figures]),
            Grid(*tiles, least=100, most=4, gap=6, fill=False),
            gap=12,
        )

    def _explain(self, scene: Scene, key: str, explanation: str) -> None:
        self.chosen = key
        scene.services.say(explanation)
