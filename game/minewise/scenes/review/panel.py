"""The summary of a review: how the game ended, the moments worth a look, and the habits that cost time."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.study import Study, Tour, TourStop
from minewise.coach.analysis.timeline import Review
from minewise.coach.analysis.words import clock
from minewise.scenes.review.timeline import INKS
from minewise.session.replay import Replay
from minewise.ui.look import SMALL
from minewise.ui.widgets import Column, GridBox, Picture, Row, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import ListRow

Visit = Callable[[Tour, TourStop], object]

_LISTED = 30  # Only this many moments are listed, since the timeline has them all.


def ending(replay: Replay, review: Review) -> str:
    seconds = f"{replay.time_ms / 1000:.1f}"
    if review.won:
        return tr("Won in {seconds} s", seconds=seconds)
    return tr("Lost after {seconds} s", seconds=seconds) if review.verdict else tr("Left unfinished")


def against_best(replay: Replay, review: Review, best: Replay | None) -> str:
    if not (review.won and best and best.time_ms < replay.time_ms):
        return ""
    return tr("That is {seconds} s off your best time.", seconds=words.seconds(replay.time_ms - best.time_ms))


def summary(review: Review) -> str:
    """Sum up the game in a line. A loss needs none, since its last moment is the verdict."""
    if review.verdict:
        return ""
    if faults := len(review.of_kind("mistake")) + len(review.of_kind("needless_guess")):
        return tr_n("{n} move deserves a second look.", "{n} moves deserve a second look.", faults)
    if review.unjudged:
        return tr("No mistakes were found, but some moves were too tangled to judge.")
    return tr("Clean play: no mistakes and no needless guesses.")


def heading(stop: TourStop) -> Widget:
    ink = INKS[stop.kind]
    title = Text(stop.title, bold=True, ink="text" if ink == "muted" else ink, grow=1)
    return Row(Picture(f"moments/{stop.kind}", 24, ink=ink), title)


def moments(study: Study, visit: Visit) -> Child:
    rows = []
    for place, stop in list(enumerate(study.moments.stops))[-_LISTED:]:
        when, show = tr("at {time}", time=clock(stop.ms)), partial(visit, study.moments, stop)
        icon = Picture(f"moments/{stop.kind}", 22, ink=INKS[stop.kind])
        cells = icon, Text(stop.title, size=SMALL, grow=1), Text(when, size=SMALL, ink="muted")
        rows.append(
            ListRow(*cells, _arrow(), key=f"moment:{place}", says=f"{stop.title}, {when}", action=show)
        )
    return _titled(tr("Worth a look"), rows)


def savings(study: Study, visit: Visit) -> Child:
    rows = []
    for place, (saving, tour) in enumerate(study.savings, 1):
        cost = tr(
            "{times}, {seconds} s lost in all", times=words.times_of(saving), seconds=words.seconds(saving.ms)
        )
        title = Text(words.habit_title(saving.habit), size=SMALL, bold=True)
        about = Column(title, Text(cost, size=SMALL, ink="muted"), gap=0, grow=1)
        show, says = partial(visit, tour, tour.stops[0]), words.saving_line(saving)
        rows.append(ListRow(about, _arrow(), key=f"saving:{place}", says=says, action=show))
    return _titled(tr("What slowed you down"), rows)


def _arrow() -> Widget:
    return Picture("icons/right", 16, ink="muted")


def _titled(title: str, rows: list[ListRow]) -> Child:
    if not rows:
        return None
    return Column(Text(title, bold=True, size=SMALL + 1), GridBox(*rows, least=236, gap=6, fill=False), gap=4)
