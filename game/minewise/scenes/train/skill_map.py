"""The map of skills: a tile for each, in teaching order."""

from collections.abc import Callable
from functools import partial

import pygame

from minewise.base.i18n import tr, translatable
from minewise.coach.learner.grasp import Grasp, Mastery
from minewise.coach.learner.model import Learner
from minewise.skills import SKILLS, TRAINED, title_of
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Ink, mix
from minewise.ui.widgets import Widget

_ACROSS_WIDE, _ACROSS_UPRIGHT = 5, 4
_WIDE = 720  # From this width, a window that is not upright has another column.
_STATES: dict[Mastery, str] = {
    "unmet": translatable("Not met yet"),
    "learning": translatable("Learning"),
    "mastered": translatable("Mastered"),
}


def state_label(grasp: Grasp) -> str:
    return tr("Needs practice") if grasp.weak else tr(_STATES[grasp.state])


def ink_of(grasp: Grasp) -> Ink:
    return (
        "bad" if grasp.weak else "accent" if grasp.state == "mastered" else "good" if grasp.met else "muted"
    )


def draw_emblem(surface: pygame.Surface, room: pygame.Rect, look: Look, skill: str, met: bool = True) -> None:
    """Until the skill is met, its squares are still covered."""
    emblem = SKILLS[skill].emblem
    if met and emblem.startswith("icons/"):
        blit_centred(surface, sprite(emblem, room.h, tint=look.theme.text), room.center)
        return
    squares = emblem if met else "." * (1 if "/" in emblem else len(emblem))
    size = max(min(room.h, room.w // len(squares)), 1)
    tiles, left = tiles_at(look.theme, size), room.centerx - size * len(squares) // 2
    for place, shown in enumerate(squares.encode()):
        image = tiles[shown].copy()
        image.set_alpha(255 if met else 90)
        surface.blit(image, (left + place * size, room.centery - size // 2))


class _Tile(Widget):
    focusable = True

    def __init__(self, skill: str, learner: Learner, action: Callable[[], object]) -> None:
        self.key, self.skill, self.grasp, self._action = (
            f"skill:{skill}",
            skill,
            learner.grasps[skill],
            action,
        )
        self._ready = learner.is_ready_for(skill) and not SKILLS[skill].rare

    def spoken(self) -> str:
        return f"{title_of(self.skill)}, {state_label(self.grasp)}"

    def press(self) -> None:
        self._action()

    def height_for(self, width: int) -> int:
        lines, size = self._title(width)
        return self.look.px(self._emblem_size + (32 if self.look.compact else 48)) + len(
            lines
        ) * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        look, grasp, rect = self.look, self.grasp, self.rect
        theme, px, colour = look.theme, look.px, look.theme.ink(ink_of(self.grasp))
        lit = self.key in (self.attention.hover, *self.attention.held)
        face = mix(theme.panel, colour, 0.12) if grasp.met else mix(theme.panel, theme.background, 0.5)
        rounded_box(surface, mix(face, theme.text, 0.1) if lit else face, rect, px(12))
        bright = grasp.met or self._ready
        rounded_box(surface, colour if bright else theme.edge, rect, px(12), px(2 if bright else 1))
        lines, size = self._title(rect.w)
        inner = rect.inflate(-px(16), -px(16))
        spare = (rect.h - self.height_for(rect.w)) // 2
        emblem = inner.move_to(h=px(self._emblem_size)).move(0, spare + px(2 if look.compact else 10))
        draw_emblem(surface, emblem, look, self.skill, grasp.met)
        words = pygame.Rect(rect.x, emblem.bottom + px(4), rect.w, len(lines) * text.line_height(size))
        text.draw_lines(surface, lines, words, size, theme.text if bright else theme.muted, True, "centre")
        if grasp.state == "learning":
            bar = pygame.Rect(
                inner.x + px(4), rect.bottom - px(12 if look.compact else 15), inner.w - px(8), px(5)
            )
            rounded_box(surface, theme.edge, bar, px(2))
            rounded_box(surface, colour, bar.move_to(w=round(bar.w * grasp.strength)), px(2))
        badge = rect.right - px(7), rect.top + px(7)
        if grasp.weak:
            blit_centred(surface, sprite("moments/needless_guess", px(22)), badge)
        elif grasp.state == "mastered":
            blit_centred(surface, sprite("star", px(24)), badge)
        elif self._ready:
            blit_centred(
                surface,
                sprite("icons/lessons", px(18), tint=theme.info),
                (badge[0] - px(9), badge[1] + px(7)),
            )
        if self.focused:
            focus_ring(surface, rect, px(12), px(3), theme.focus)

    @property
    def _emblem_size(self) -> int:
        return 22 if self.look.compact else 40

    def _title(self, width: int) -> tuple[tuple[text.Line, ...], int]:
        title, room = title_of(self.skill), max(width - self.look.px(6), 1)
        size = text.size_to_fit(title, self.look.text_px(SMALL - 2 * self.look.compact), True, room)
        return text.wrap((Span(title),), size, True, room), size


class SkillMap(Widget):
    def __init__(self, learner: Learner, chosen: Callable[[str], object], *, upright: bool) -> None:
        self._upright = upright
        self._tiles = {skill: _Tile(skill, learner, partial(chosen, skill)) for skill in TRAINED}
        self.children = list(self._tiles.values())

    def height_for(self, width: int) -> int:
        return max(cell.bottom for cell in self._cells(width)) + self.look.px(4)

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        for tile, cell in zip(self.children, self._cells(rect.w), strict=True):
            tile.place(cell.move(rect.topleft))

    def _cells(self, width: int) -> list[pygame.Rect]:
        px = self.look.px
        wide = not self._upright and width >= self.look.text_px(_WIDE)
        gap, margin = px(10 if self.look.compact else 24), px(4)
        across = _ACROSS_WIDE if wide else _ACROSS_UPRIGHT
        pitch = max(width - 2 * margin + gap, across * (gap + 1)) // across
        height = max(tile.height_for(pitch - gap) for tile in self.children)
        places = (divmod(place, across) for place in range(len(self.children)))
        return [
            pygame.Rect(margin + col * pitch, 2 * margin + row * (height + gap), pitch - gap, height)
            for row, col in places
        ]
