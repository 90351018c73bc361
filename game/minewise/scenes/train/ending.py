"""The end of a round: its stars, and how each skill has moved."""

from collections.abc import Callable
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.findings import HAND_HABITS
from minewise.coach.learner.grasp import Grasp
from minewise.coach.learner.model import Learner, learner_of
from minewise.coach.modes.train import Round
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.train.skill_map import draw_emblem, ink_of, state_label
from minewise.skills import SKILLS, lesson_of, title_of
from minewise.ui.look import SMALL, TITLE, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import mix
from minewise.ui.widgets import Button, Canvas, Card, Centred, Column, GridBox, Picture, Row, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import ListRow


def newly_mastered(round_: Round, learner: Learner) -> list[str]:
    return [skill for skill in SKILLS if learner.state(skill) == "mastered" != round_.before.state(skill)]


def parts(
    services: Services,
    round_: Round,
    onward: Widget,
    again: Callable[[], object],
    show_map: Callable[[], object],
) -> tuple[Widget, Child]:
    """The page's body and its footer."""
    look, learner = services.look, learner_of(services.progress)
    sizes = (40, 52, 40) if look.compact else (64, 84, 64)
    stars = (
        Picture("star" if place < round_.stars else "star-empty", size) for place, size in enumerate(sizes)
    )
    card = Card(
        Picture("icons/records", 64, ink="accent") if round_.finds_level else Row(*stars, align="centre"),
        Text(
            _heading(round_, learner),
            size=look.size("title") if look.compact else TITLE,
            bold=True,
            align="centre",
        ),
        Text(_score(round_), ink="muted", align="centre"),
        pad=look.margin + 4,
        gap=4,
        edge="accent",
    )
    tried = set() if round_.timed in HAND_HABITS else {result.skill for result in round_.results}
    rows = [_row(services, round_, learner, skill) for skill in SKILLS if skill in tried]
    size = look.size("button")
    others = GridBox(
        Button(tr("Another round"), again, key="again", icon="restart", size=size),
        Button(tr("Skills"), show_map, key="map", icon="records", style="quiet", size=size),
        least=120,
    )
    ways_on = Column(onward, others)
    skills = GridBox(*rows, least=280)
    if not look.compact:
        return Centred(Column(card, skills, ways_on, gap=look.margin), width=640), None
    if not services.has_room(height=480):
        return Column(card, ways_on, skills), None
    return Column(card, skills), ways_on


def _heading(round_: Round, learner: Learner) -> str:
    if mastered := newly_mastered(round_, learner):
        return tr("Mastered: {skills}!", skills=", ".join(map(title_of, mastered)))
    if round_.finds_level:
        return tr("A good round") if learner.in_doubt else tr("Quiz complete")
    if round_.beat_best and round_.best_ms:
        return tr("Best time!")
    return (tr("The misses will come back"), tr("A good round"), tr("A perfect round!"))[round_.stars - 1]


def _score(round_: Round) -> str:
    score = tr("{right} of {total} right first time", right=round_.right, total=round_.length)
    if not round_.timed:
        return score
    best = tr("Your best was {time}.", time=seconds_label(round_.best_ms)) if round_.best_ms else ""
    return f"{score} · {seconds_label(round_.ms)}. {best}".strip()


def _row(services: Services, round_: Round, learner: Learner, skill: str) -> Widget:
    """A skill's score in this round. Pressing the row opens its lesson."""
    before, after = round_.before.grasps[skill], learner.grasps[skill]
    results = [result.right for result in round_.results if result.skill == skill]
    score = f"{sum(results)}/{len(results)}"
    words = Column(
        Row(
            Text(title_of(skill), bold=True, size=16, grow=1),
            Text(score, bold=True, size=16, ink="good" if all(results) else "muted"),
        ),
        Canvas(partial(_draw_growth, before, after), 10),
        Text(state_label(after), size=SMALL, ink=ink_of(after)),
        gap=2,
        grow=1,
    )

    def emblem(surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
        draw_emblem(skill, surface, rect.inflate(0, look.px(24) - rect.h), look)

    lesson = partial(services.routes.go, LessonRoute(lesson_of(skill)))
    says = ", ".join((title_of(skill), score, state_label(after), tr("Take the lesson")))
    return ListRow(Canvas(emblem, 24, width=72), words, key=f"skill:{skill}", says=says, action=lesson)


def _draw_growth(before: Grasp, after: Grasp, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    """Draw a skill's bar, with the part that this round added in a brighter colour."""
    theme, colour = look.theme, look.theme.ink(ink_of(after))
    grew = after.strength > before.strength
    rounded_box(surface, theme.edge, rect, rect.h)
    for share, shade in ((after.strength, 0.0), (min(before.strength, after.strength), 0.45 * grew)):
        rounded_box(surface, mix(colour, theme.panel, shade), rect.move_to(w=round(rect.w * share)), rect.h)
