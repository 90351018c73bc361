"""Before and after a Rush: the rules or the result, beside the high scores."""

from collections.abc import Callable, Sequence

from minewise.base.i18n import tr, tr_n
from minewise.coach.review.words import day
from minewise.coach.training.rush import LIVES, TABLE_SIZE, Rush, Score, high_scores
from minewise.scenes.shared.scene import Scene
from minewise.ui.look import BODY, HEADING, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Centred, Figure, Grid, Picture, Row, Sized, Space, Text, Widget


class _Unsaid(Text):
    def spoken(self) -> str:
        return ""


def lobby(scene: Scene, last: tuple[Rush, int | None] | None, begin: Callable[[], None]) -> Widget:
    """`last` is the run that has just ended, and its place in the table."""
    roomy = not scene.services.look.compact
    story = _result(*last, roomy) if last else _rules(roomy)
    start = Button(
        tr("Play again") if last else tr("Start"), begin, key="start", icon="rush", style="primary"
    )
    inside = Sized(start, height=scene.services.look.grown(64)) if roomy else None
    card = Card(Space(), *story, Space(), inside, gap=scene.margin, pad=scene.margin + 8, edge="accent")
    table = _table(high_scores(scene.services.progress), last[1] if last else None, scene.margin)
    cards = Grid(card, table, least=340, gap=scene.margin)
    return scene.page(scene.header(tr("Rush")), Centred(cards, width=960), None if roomy else start)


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
            "trophy" if place == 1 else "faces/smile" if rush.lives else "faces/dead", 96 if roomy else 48
        ),
        Text(heading, size=HEADING, bold=True, align="centre"),
        Figure(str(rush.points), tr("Points"), ink="accent", size=48 if roomy else 36),
        Grid(
            Figure(str(rush.solved), tr("Solved")), Figure(str(rush.best_combo), tr("Best combo")), least=80
        ),
    ]


def _table(scores: Sequence[Score], fresh: int | None, margin: int) -> Widget:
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
        Row(Sized(_Unsaid(str(place), size=SMALL, ink="muted"), width=36), _Unsaid("· · ·", ink="muted"))
        for place in range(len(scores) + 1, TABLE_SIZE + 1)
    )
    heading = Row(Picture("trophy", 32), Text(tr("High scores"), size=HEADING, bold=True, grow=1))
    return Card(heading, *rows, *free, pad=margin + 8, gap=12)
