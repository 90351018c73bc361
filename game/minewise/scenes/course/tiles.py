"""A lesson on the map: a glimpse of its first board, its name and its stars."""

from collections.abc import Callable

import pygame

from minewise.base.i18n import tr
from minewise.coach.lessons.catalogue import Listing
from minewise.coach.lessons.model import Lesson
from minewise.coach.lessons.stars import MAX_STARS
from minewise.engine.grid import Setup
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.board.tiles import tiles_at
from minewise.ui.gui import CORNER
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.widgets import Button

_ROWS, _COLS = 3, 5
_PAD, _SQUARE, _STAR, _LIP = 8, 26, 20, 4


def glimpse(lesson: Lesson) -> list[str]:
    """A few squares of the first drawn board, around what its steps point at."""
    for board in lesson.boards:
        if isinstance(board.start, Setup):
            position = board.start.position
            squares = [square for step in board.steps for square in (*step.show, *step.squares)] or [
                (row, line.index(".")) for row, line in enumerate(position) if "." in line
            ][:1]
            top = _start([row for row, _ in squares], _ROWS, len(position))
            left = _start([col for _, col in squares], _COLS, len(position[0]))
            return [line[left : left + _COLS] for line in position[top : top + _ROWS]]
    return ["." * _COLS] * _ROWS


def _start(places: list[int], span: int, size: int) -> int:
    middle = sum(places) / len(places) if places else 0
    return max(0, min(round(middle - (span - 1) / 2), size - span))


def draw_glimpse(surface: pygame.Surface, rect: pygame.Rect, look: Look, rows: list[str]) -> None:
    border = look.px(3)
    size = max(1, min((rect.w - 2 * border) // _COLS, (rect.h - 2 * border) // _ROWS))
    board = pygame.Rect(0, 0, size * len(rows[0]), size * len(rows))
    board.center = rect.center
    rounded_box(surface, look.theme.well, board.inflate(2 * border, 2 * border), 2 * border)
    tiles = tiles_at(look.theme, size)
    for y, line in enumerate(rows):
        for x, shown in enumerate(line.encode()):
            surface.blit(tiles[shown], (board.x + x * size, board.y + y * size))


class LessonTile(Button):
    def __init__(self, listing: Listing, stars: int, is_next: bool, action: Callable[[], object]) -> None:
        super().__init__(
            listing.title, action, key=f"lesson:{listing.key}", style="primary" if is_next else "quiet"
        )
        self._lesson, self._stars, self._is_next = listing.lesson, stars, is_next

    def spoken(self) -> str:
        state = (
            tr("{n} of {most} stars", n=self._stars, most=MAX_STARS) if self._lesson else tr("Needs fixing")
        )
        return ", ".join([self.label, state, *([tr("Up next")] if self._is_next else [])])

    def height_for(self, width: int) -> int:
        size, lines = self._title(width)
        return self.look.px(_ROWS * _SQUARE + _STAR + 4 * _PAD + _LIP) + len(lines) * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        px, theme = self.look.px, self.look.theme
        inside = self.draw_face(surface).inflate(-2 * px(_PAD), -2 * px(_PAD))
        picture = pygame.Rect(inside.x, inside.y, inside.w, px(_ROWS * _SQUARE + 6))
        foot = pygame.Rect(inside.x, inside.bottom - px(_STAR), inside.w, px(_STAR))
        if self._lesson and not self._lesson.test:
            draw_glimpse(surface, picture, self.look, glimpse(self._lesson))
        else:
            blit_centred(surface, sprite("trophy" if self._lesson else "faces/dead", px(68)), picture.center)
        size, lines = self._title(self.rect.w)
        between = pygame.Rect(inside.x, picture.bottom, inside.w, foot.top - picture.bottom)
        text.draw_lines(surface, lines, between, size, theme.keys[self._style].label, True, "centre")
        if self._lesson:
            self._draw_stars(surface, foot)
        else:
            blit_centred(surface, text.label(tr("Needs fixing"), px(SMALL), theme.bad, True), foot.center)
        if self.focused:
            focus_ring(surface, self.rect, px(CORNER), px(3))

    def _draw_stars(self, surface: pygame.Surface, foot: pygame.Rect) -> None:
        if self._is_next:  # Gold does not show on the yellow key.
            pill = pygame.Rect(
                0, 0, (foot.h + self.look.px(4)) * MAX_STARS + foot.h // 2, foot.h + self.look.px(4)
            )
            pill.center = foot.center
            rounded_box(surface, self.look.theme.well, pill, pill.h // 2)
        for place in range(MAX_STARS):
            x = foot.centerx + (place - 1) * (foot.h + self.look.px(4))
            blit_centred(
                surface, sprite("star" if place < self._stars else "star-empty", foot.h), (x, foot.centery)
            )

    def _title(self, width: int) -> tuple[int, tuple[text.Line, ...]]:
        room = max(width - 2 * self.look.px(_PAD), 1)
        size = text.size_to_fit(self.label, self.look.text_px(SMALL), True, room)
        return size, text.wrap((Span(self.label),), size, True, room)[:4]
