"""The coach's side of a review: the summary, what would save most, and the lists of stops."""

from collections.abc import Callable, Mapping
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.speed.findings import REDUCED, Finding
from minewise.coach.analysis.speed.report import Saving
from minewise.coach.analysis.study import Study, Tour, TourStop
from minewise.coach.analysis.timeline import Review
from minewise.coach.analysis.words import clock
from minewise.coach.learner.habits import Trend
from minewise.scenes.review.timeline import INKS
from minewise.session.replay import Replay
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Centred, Column, GridBox, Picture, Row, Sized, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import ListRow

Visit = Callable[[Tour, TourStop], object]

_LISTED = 30  # The timeline has them all.


def ending(replay: Replay, review: Review) -> str:
    seconds = f"{replay.time_ms / 1000:.1f}"
    if review.won:
        return tr("Won in {seconds} s", seconds=seconds)
    return tr("Lost after {seconds} s", seconds=seconds) if review.verdict else tr("Left unfinished")


def summary(review: Review) -> str:
    if review.verdict:
        return review.verdict.line
    slips = len(review.of_kind("mistake")) + len(review.of_kind("needless_guess"))
    if slips:
        return tr_n("{n} move deserves a second look.", "{n} moves deserve a second look.", slips)
    if review.unjudged:
        return tr("No mistakes were found, but some moves were too tangled to judge.")
    return tr("Clean play: no mistakes and no needless guesses.")


def heading(stop: TourStop, tour: Tour) -> Widget:
    ink, when = INKS[stop.kind], clock(stop.ms)
    if tour.title:
        when = tr("{number} of {total}", number=tour.stops.index(stop) + 1, total=len(tour.stops))
    title = Text(stop.title, bold=True, ink="text" if ink == "muted" else ink, grow=1)
    return Row(Picture(f"moments/{stop.kind}", 24, ink=ink), title, Text(when, size=SMALL, ink="muted"))


def savings(
    study: Study, trends: Mapping[str, Trend], visit: Visit, practise: Callable[[str], object]
) -> Child:
    if not study.savings:
        return Text(tr("No habit cost you much time."), size=SMALL, ink="muted") if study.review.won else None
    rows = []
    for place, (saving, tour) in enumerate(study.savings, 1):
        costliest = next(stop for stop in tour.stops if stop.source is saving.findings[0])
        row = _saving_row(
            place, saving, trends.get(saving.habit.removesuffix(REDUCED)), partial(visit, tour, costliest)
        )
        label = tr("Practise against the clock")
        train = Button(
            label, partial(practise, saving.habit), key=f"practise:{place}", icon="drills", shape="icon"
        )
        rows.append(Row(Sized(row, grow=1), Centred(train), gap=6))
    return Column(
        Text(tr("What would save most"), bold=True, size=SMALL + 1),
        GridBox(*rows, least=236, gap=6, fill=False),
        gap=4,
    )


def _saving_row(place: int, saving: Saving, trend: Trend | None, show: Callable[[], object]) -> Widget:
    shrinking = trend.shrinking if trend else None
    course = "" if shrinking is None else tr("shrinking") if shrinking else tr("growing")
    detail = Row(
        Text(words.times_of(saving), size=SMALL, ink="muted"),
        Text(course, size=SMALL, bold=True, ink="good" if shrinking else "bad") if course else None,
    )
    return ListRow(
        Column(Text(words.habit_title(saving.habit), size=SMALL, bold=True), detail, gap=0, grow=1),
        Text(tr("{seconds} s", seconds=words.seconds(saving.ms)), bold=True, ink="accent"),
        key=f"saving:{place}",
        says=f"{words.saving_line(saving)} {trend.line if trend else ''}".strip(),
        action=show,
    )


def stop_rows(study: Study, others: list[Tour], visit: Visit) -> Widget:
    moments, rows = study.moments, []
    for place, stop in list(enumerate(moments.stops))[-_LISTED:]:
        show = partial(visit, moments, stop)
        rows.append(_row(f"moment:{place}", stop.kind, f"{stop.title} · {stop.about}", clock(stop.ms), show))
    for place, tour in enumerate(others):
        found = [stop.source for stop in tour.stops if isinstance(stop.source, Finding)]
        lost = tr("{seconds} s", seconds=words.seconds(sum(one.lost_ms + one.idle_ms for one in found)))
        show = partial(visit, tour, tour.stops[0])
        rows.insert(
            place, _row(f"tour:{place}", tour.stops[0].kind, f"{tour.title} ({len(found)})", lost, show)
        )
    return GridBox(*rows, least=236, gap=6, fill=False)


def _row(key: str, kind: str, title: str, figure: str, action: Callable[[], object]) -> Widget:
    return ListRow(
        Picture(f"moments/{kind}", 22, ink=INKS[kind]),
        Text(title, size=SMALL, grow=1),
        Text(figure, size=SMALL, ink="muted"),
        key=key,
        says=f"{title}, {figure}",
        action=action,
    )
