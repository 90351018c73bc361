"""Train's first page: what is due, and the map of skills."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.words import wait
from minewise.coach.learner import deck
from minewise.coach.learner.grasp import Grasp
from minewise.coach.learner.model import Learner, learner_of
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.next_button import Watch
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.scenes.train.skill_map import SkillMap, state_label
from minewise.skills import SKILLS, TRAINED, lesson_of, title_of
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Card, Centred, Chip, Column, GridBox, Text, Widget
from minewise.ui.widgets.base import Child

Begin = Callable[[str], object]  # Starts a round: timed practice of a skill, or with "" the usual mix.


class _Outlook(NamedTuple):
    heading: str
    words: str


def home(
    services: Services,
    header: Callable[[Child], Widget],
    begin: Begin,
    open_dialog: OpenDialog,
    refresh: Callable[[], object],
) -> tuple[Widget, Widget]:
    """The page's header and its body."""
    learner, outlook = learner_of(services.progress), _outlook(services)
    words = Column(
        Text(outlook.heading, size=HEADING, bold=True),
        Text(outlook.words, size=SMALL + 1, ink="muted"),
        Watch(services, outlook, partial(_outlook, services), refresh),
        gap=0,
    )
    start = Button(tr("Start a round"), partial(begin, ""), key="start", icon="play", style="primary")
    card = Card(
        GridBox(words, Centred(start, width=9999), least=280), edge="accent", pad=services.look.gap + 4
    )
    mastered = sum(grasp.state == "mastered" for grasp in learner.grasps.values())
    tally = Chip(tr("{n} of {total} mastered", n=mastered, total=len(TRAINED))) if mastered else None
    skills = SkillMap(
        learner,
        lambda skill: open_dialog(_details(services, learner, skill, begin)),
        upright=services.portrait,
    )
    return header(tally), Column(card, skills, gap=services.look.gap)


def _outlook(services: Services) -> _Outlook:
    progress, now = services.progress, services.wall_clock()
    learner = learner_of(progress)
    waits = [card.due_at(now) - now for card in deck.cards(progress) if card.due_at(now) > now]
    due = len(deck.due(progress, now))
    heading = tr_n("{n} puzzle is due", "{n} puzzles are due", due) if due else tr("Fresh puzzles")
    if skill := learner.weakest:
        return _Outlook(heading, tr("Your weakest: {skill}.", skill=title_of(skill)))
    if due:
        return _Outlook(heading, tr("Fresh ones follow, for as long as you like."))
    if waits:
        return _Outlook(heading, tr("Nothing is due for {time}.", time=wait(min(waits))))
    return _Outlook(heading, tr("Each lesson that you finish comes back here, and so do your mistakes."))


def _details(services: Services, learner: Learner, skill: str, begin: Begin) -> Actions:
    grasp = learner.grasps[skill]
    lesson = partial(services.routes.go, LessonRoute(lesson_of(skill)))
    items = [
        Item("timed", tr("Timed practice"), partial(begin, skill), "time", "primary") if grasp.met else None,
        Item("lesson", tr("Take the lesson"), lesson, "lessons", "quiet" if grasp.met else "primary"),
    ]
    missing = [title_of(need) for need in (SKILLS[skill].needs,) if need and not learner.grasps[need].met]
    lines = [
        f"{state_label(grasp)}.",
        _figures(grasp) if grasp.met else "",
        tr("It builds on: {skills}.", skills=", ".join(missing)) if missing and not grasp.met else "",
        tr("Keep getting it right, on another day too, to master it.") if grasp.state == "learning" else "",
    ]
    return Actions(title_of(skill), items, " ".join(filter(None, lines)))


def _figures(grasp: Grasp) -> str:
    if not (tries := grasp.right + grasp.wrong):
        return ""
    score = tr_n("{right} right in {n} try", "{right} right in {n} tries", tries, right=grasp.right)
    pace = "" if grasp.seconds is None else f" · {tr('{seconds} s each', seconds=f'{grasp.seconds:.1f}')}"
    return f"{score}{pace}."
