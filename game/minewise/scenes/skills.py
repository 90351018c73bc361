"""Accuracy and speed for each pattern, and the way to its lesson."""

from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.review.words import pattern_title
from minewise.coach.training.skills import Skill, skills, weakest
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.ui.look import HEADING, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Centred, Column, Grid, Row, Text, Widget
from minewise.ui.widgets.rows import ListRow, Meter


class SkillsScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._skills: list[Skill] = []
        self.refresh(focus="weakest")

    def title(self) -> str:
        return tr("Skills")

    def resume(self) -> None:
        self._skills = skills(self.services.progress)

    def build(self) -> Widget:
        weak = weakest(self._skills)
        rows = Grid(*(self._row(skill, skill is weak) for skill in self._skills), least=280, fill=False)
        note = tr("From your recent games, drills and Rush. Choose a pattern to take its lesson.")
        body = Column(self._advice(weak), Text(note, size=SMALL, ink="muted"), rows, gap=12)
        return self.page(self.header(tr("Skills")), body)

    def _advice(self, weak: Skill | None) -> Widget:
        if weak is None:
            return Card(Text(tr("Play a game, a drill or a Rush, and your figures will appear here.")))
        words = Column(
            Text(
                tr("Your weakest") if weak.wrong else tr("Your slowest"), size=SMALL, bold=True, ink="accent"
            ),
            Text(pattern_title(weak.pattern), size=HEADING, bold=True),
            Text(_details(weak), size=SMALL, ink="muted"),
            gap=0,
        )
        lesson = partial(self._take_lesson, weak)
        button = Button(tr("Take the lesson"), lesson, key="weakest", icon="lessons", style="primary")
        return Card(Grid(words, Centred(button, width=9999), least=280), edge="accent")

    def _row(self, skill: Skill, selected: bool) -> Widget:
        title, accuracy = pattern_title(skill.pattern), skill.accuracy
        ink: Ink = (
            "muted"
            if accuracy is None
            else "good"
            if accuracy >= 0.9
            else "bad"
            if accuracy < 0.6
            else "accent"
        )
        # Rounded down, so that 100% means no slips.
        percent = f"{100 * skill.right // skill.tries}%" if skill.tries else ""
        cell = Column(
            Row(Text(title, bold=True, size=16, grow=1), Text(percent, bold=True, ink=ink)),
            Meter(accuracy or 0, ink),
            Text(_details(skill), size=SMALL, ink="muted"),
            gap=4,
            grow=1,
        )
        says = ", ".join(filter(None, (title, percent, _details(skill))))
        action = partial(self._take_lesson, skill)
        return ListRow(cell, key=f"skill:{skill.pattern}", says=says, action=action, selected=selected)

    def _take_lesson(self, skill: Skill) -> None:
        self.services.routes.go(LessonRoute(pattern=skill.pattern))


def _details(skill: Skill) -> str:
    if not skill.tries:
        return tr("Not met yet")
    score = tr_n("{right} right in {n} try", "{right} right in {n} tries", skill.tries, right=skill.right)
    if skill.seconds is None:
        return score
    return f"{score} · {tr('{seconds} s each', seconds=f'{skill.seconds:.1f}')}"
