"""Before and after a Rush: the rules or the result, beside the high scores."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.words import day
from minewise.coach.events import RushScored
from minewise.coach.modes.rush import LIVES, TABLE_SIZE, Rush, high_scores, place_of
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.skills import lesson_of, name_of
from minewise.ui.look import BODY, HEADING, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import (
    Button,
    Card,
    Centred,
    Figure,
    GridBox,
    Picture,
    Row,
    SilentText,
    Sized,
    Space,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child


def lobby(services: Services, ended: Rush | None, begin: Callable[[], None]) -> tuple[Widget, Child]:
    """Build the page's body and footer. `ended` is the run that has just ended."""
    look, place = services.look, place_of(ended, services.progress) if ended else None
    roomy = not look.compact
    story = [*_result(ended, place, roomy), *_misses(services, ended)] if ended else _rules(roomy)
    start = Button(
        tr("Play again") if ended else tr("Start"), begin, key="start", icon="rush", style="primary"
    )
    inside = Sized(start, height=look.grown(56)) if roomy else None
    card = Card(Space(), *story, Space(), inside, gap=look.gap, pad=look.margin + 8, edge="accent")
    table = _table(high_scores(services.progress), place, look.margin)
    return Centred(GridBox(card, table, least=340, gap=look.margin), width=960), None if roomy else start


def _rules(roomy: bool) -> list[Widget]:
    rules = {
        "time": tr("Three minutes: make one provable move on each board."),
        "close": tr("Three lives: a wrong move or a guess costs one."),
        "rush": tr("A run of right moves multiplies your points, and the boards get harder."),
    }
    hearts = Row(*(Picture("heart", 80 if roomy else 44) for _ in range(LIVES)), align="centre")
    lines = (
        Row(
            Picture(f"icons/{icon}", 28, ink="accent"), Text(rule, size=BODY if roomy else 15, grow=1), gap=12
        )
        for icon, rule in rules.items()
    )
    return [hearts, *lines]


def _result(rush: Rush, place: int | None, roomy: bool) -> list[Widget]:
    heading = tr("A new high score!") if place == 1 else tr("Game over") if rush.left_ms else tr("Time is up")
    return [
        Picture(
            "trophy" if place == 1 else "faces/smile" if rush.lives else "faces/dead", 64 if roomy else 48
        ),
        Text(heading, size=HEADING, bold=True, align="centre"),
        Figure(str(rush.points), tr("Points"), ink="accent", size=48 if roomy else 36),
        GridBox(
            Figure(str(rush.solved), tr("Solved")), Figure(str(rush.best_combo), tr("Best combo")), least=80
        ),
    ]


def _misses(services: Services, rush: Rush) -> list[Widget]:
    """List each missed idea with a link to its lesson. A slip has no lesson."""
    missed = Counter(miss.pattern for miss in rush.misses if not miss.slip)
    slips = len(rush.misses) - missed.total()
    lines: list[Widget] = (
        [Text(tr("What you missed"), size=SMALL, bold=True, ink="muted")] if rush.misses else []
    )
    for pattern, times in missed.items():
        met = pattern in rush.learner.patterns
        lines.append(
            Button(
                name_of(pattern) + (f" ×{times}" if times > 1 else ""),
                partial(services.routes.go, LessonRoute(lesson_of(pattern))),
                key=f"missed:{pattern}",
                icon="lessons",
                detail="" if met else tr("An idea that you have not met yet"),
                style="quiet",
                size=15,
            )
        )
    if slips:
        lines.append(Text(tr_n("{n} slip of the hand", "{n} slips of the hand", slips), size=15))
    return lines


def _table(scores: Sequence[RushScored], fresh: int | None, margin: int) -> Widget:
    rows: list[Widget] = []
    for place, score in enumerate(scores, 1):
        ink: Ink = "accent" if place == fresh else "text"
        rows.append(
            Row(
                Sized(Text(str(place), size=SMALL, ink="muted", bold=True), width=36),
                Text(str(score.points), bold=True, ink=ink, grow=2),
                Text(
                    tr_n("{n} board", "{n} boards", score.solved), size=SMALL, ink=ink, align="right", grow=2
                ),
                Text(
                    tr("Just now") if place == fresh else day(score.at),
                    size=SMALL,
                    ink="muted",
                    align="right",
                    grow=3,
                ),
            )
        )
    free = (
        Row(
            Sized(SilentText(str(place), size=SMALL, ink="muted"), width=36), SilentText("· · ·", ink="muted")
        )
        for place in range(len(scores) + 1, TABLE_SIZE + 1)
    )
    heading = Row(Picture("trophy", 32), Text(tr("High scores"), size=HEADING, bold=True, grow=1))
    return Card(heading, *rows, *free, pad=margin + 8, gap=12)
