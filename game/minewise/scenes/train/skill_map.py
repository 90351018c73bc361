"""A skill as Train shows it: its emblem, its state, and its tile on the map."""

from collections.abc import Callable

import pygame

from minewise.base.i18n import tr, translatable
from minewise.coach.learner.grasp import Grasp, Mastery
from minewise.skills import SKILLS, title_of
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Ink, mix
from minewise.ui.widgets import Widget

_STATES: dict[Mastery, str] = {
    "unmet": translatable("A new idea"),
    "learning": translatable("Learning"),
    "mastered": translatable("Mastered"),
}


def state_label(grasp: Grasp) -> str:
    return tr("Worth practising") if grasp.weak else tr(_STATES[grasp.state])


def ink_of(grasp: Grasp) -> Ink:
    return "accent" if grasp.state == "mastered" else "good" if grasp.met and not grasp.weak else "info"


def draw_emblem(skill: str, surface: pygame.Surface, room: pygame.Rect, look: Look) -> None:
    emblem = SKILLS[skill].emblem
    if emblem.startswith("icons/"):
        blit_centred(surface, sprite(emblem, room.h, tint=look.theme.text), room.center)
        return
    size = max(min(room.h, room.w // len(emblem)), 1)
    tiles, left = tiles_at(look.theme, size), room.centerx - size * len(emblem) // 2
    for place, shown in enumerate(emblem.encode()):
        surface.blit(tiles[shown], (left + place * size, room.centery - size // 2))


class SkillTile(Widget):
    """A skill's emblem and title. Once the skill is met, a bar fills on the way to a star."""

    focusable = True

    def __init__(self, skill: str, grasp: Grasp, action: Callable[[], object]) -> None:
        self.key, self._skill, self._grasp, self._action = f"skill:{skill}", skill, grasp, action

    def spoken(self) -> str:
        return f"{title_of(self._skill)}, {state_label(self._grasp)}"

    def press(self) -> None:
        self._action()

    def height_for(self, width: int) -> int:
        lines, size = self._title(width)
        return self.look.px(self._emblem_size + 40) + len(lines) * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        look, grasp, rect = self.look, self._grasp, self.rect
        theme, px, colour = look.theme, look.px, look.theme.ink(ink_of(grasp))
        lit = self.key in (self.attention.hover, *self.attention.held)
        face = mix(theme.panel, colour, 0.12)
        rounded_box(surface, mix(face, theme.text, 0.1) if lit else face, rect, px(12))
        rounded_box(surface, colour if grasp.met else theme.edge, rect, px(12), px(2))
        lines, size = self._title(rect.w)
        inner = rect.inflate(-px(24), -px(24))
        emblem = inner.move_to(h=px(self._emblem_size))
        draw_emblem(self._skill, surface, emblem, look)
        words = pygame.Rect(rect.x, emblem.bottom + px(4), rect.w, len(lines) * text.line_height(size))
        text.draw_lines(surface, lines, words, size, theme.text, True, "centre")
        bar = pygame.Rect(inner.x, inner.bottom - px(6), inner.w, px(6))
        if grasp.met:
            rounded_box(surface, theme.edge, bar, px(3))
            rounded_box(surface, colour, bar.move_to(w=round(bar.w * grasp.strength)), px(3))
        if grasp.weak or grasp.state == "mastered":
            badge = sprite("icons/restart", px(18), tint=colour) if grasp.weak else sprite("star", px(20))
            blit_centred(surface, badge, (rect.right - px(14), rect.top + px(14)))
        if self.focused:
            focus_ring(surface, rect, px(12), px(3), theme.focus)

    @property
    def _emblem_size(self) -> int:
        return 24 if self.look.compact else 36

    def _title(self, width: int) -> tuple[tuple[text.Line, ...], int]:
        title, room = title_of(self._skill), max(width - self.look.px(6), 1)
        size = text.size_to_fit(title, self.look.text_px(SMALL), True, room)
        return text.wrap((Span(title),), size, True, room), size
