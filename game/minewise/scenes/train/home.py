"""Train's first page: a round to start, the ideas that the player knows, and the one that comes next."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.learner import deck
from minewise.coach.learner.grasp import Grasp
from minewise.coach.learner.model import Learner, learner_of
from minewise.coach.lessons.catalogue import listing_of
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.scenes.train.skill_map import SkillTile, draw_emblem, state_label
from minewise.skills import SKILLS, TRAINED, lesson_of, title_of
from minewise.ui.look import HEADING, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import (
    Button,
    Canvas,
    Card,
    Centred,
    Chip,
    Column,
    GridBox,
    Picture,
    Row,
    Space,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child

Begin = Callable[[str], object]  # A Begin starts timed practice of a skill, or with "" the usual round.
_SHOWN_AHEAD = 3


def home(services: Services, begin: Begin, open_dialog: OpenDialog) -> Widget:
    learner, look = learner_of(services.progress), services.look
    known = [skill for skill in TRAINED if skill in learner.met]
    ahead = [skill for skill in TRAINED if skill not in known and not SKILLS[skill].rare]

    def choose(skill: str) -> None:
        if skill in known:
            open_dialog(_details(services, learner.grasps[skill], skill, begin))
        else:
            services.routes.go(LessonRoute(lesson_of(skill)))

    def section(title: str, skills: list[str], figure: Child = None) -> Child:
        tiles = (SkillTile(skill, learner.grasps[skill], partial(choose, skill)) for skill in skills)
        grid = GridBox(*tiles, least=96 if look.compact else 144, gap=look.gap, fill=False)
        heading = Row(Text(title, size=HEADING, bold=True, grow=1), figure)
        return Column(heading, grid, gap=look.gap) if skills else None

    count = Centred(Chip(tr("{n} of {total} ideas", n=len(known), total=len(known) + len(ahead))))
    cards = _round_card(services, learner, begin), _next_card(services, ahead[0]) if ahead else None
    return Column(
        GridBox(*cards, least=320, gap=look.gap),
        section(tr("What you know"), known, count),
        section(tr("Coming up"), ahead[1:][:_SHOWN_AHEAD]),
        gap=look.margin,
    )


def _round_card(services: Services, learner: Learner, begin: Begin) -> Widget:
    if skill := learner.weakest:
        words = tr("A few puzzles will steady a weak spot: {skill}.", skill=title_of(skill))
    elif any(not card.memory for card in deck.drills(services.progress)):
        words = tr("A moment from one of your games is now a puzzle.")
    elif learner.met:
        words = tr("A few puzzles will keep your ideas fresh.")
    else:
        words = tr("Each lesson that you finish comes back here, and so do your mistakes.")
    picture = Picture("icons/drills", 48, ink="accent")
    start = Button(tr("Start a round"), partial(begin, ""), key="start", icon="play", style="primary")
    return _card(picture, tr("{n} puzzles for you", n=deck.ROUND), words, start, "accent")


def _next_card(services: Services, skill: str) -> Widget:
    lesson_id = SKILLS[skill].lessons[0]
    lesson, go = listing_of(lesson_id).lesson, partial(services.routes.go, LessonRoute(lesson_id))
    summary = str(lesson.summary) if lesson else ""
    picture = Canvas(partial(draw_emblem, skill), 40, width=96)
    learn = Button(tr("Take the lesson"), go, key=f"skill:{skill}", icon="lessons")
    return _card(picture, tr("Next idea: {skill}", skill=title_of(skill)), summary, learn, "info")


def _card(picture: Widget, heading: str, line: str, button: Widget, edge: Ink) -> Widget:
    said = Text(line, size=SMALL + 1, ink="muted")
    words = Column(Text(heading, size=HEADING, bold=True), said, gap=2, grow=1)
    return Card(Row(Centred(picture), words, gap=16), Space(), button, edge=edge, pad=16)


def _details(services: Services, grasp: Grasp, skill: str, begin: Begin) -> Actions:
    lesson = partial(services.routes.go, LessonRoute(lesson_of(skill)))
    items = [
        Item("timed", tr("Timed practice"), partial(begin, skill), "time", "primary"),
        Item("lesson", tr("Take the lesson"), lesson, "lessons", "quiet"),
    ]
    lines = [
        f"{state_label(grasp)}.",
        _figures(grasp),
        tr("Keep getting it right, on another day too, to master it.") if grasp.state == "learning" else "",
    ]
    return Actions(title_of(skill), items, " ".join(filter(None, lines)))


def _figures(grasp: Grasp) -> str:
    if not (tries := grasp.right + grasp.wrong):
        return ""
    score = tr_n("{right} right in {n} try", "{right} right in {n} tries", tries, right=grasp.right)
    pace = "" if grasp.seconds is None else f" · {tr('{seconds} s each', seconds=f'{grasp.seconds:.1f}')}"
    return f"{score}{pace}."
