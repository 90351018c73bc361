"""The coach's side of a review: the summary, and the list of moments."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.coach.review.timeline import TITLES, Moment, Review
from minewise.coach.review.words import clock, pattern_title
from minewise.engine.grid import square_name
from minewise.scenes.review.timeline import INKS
from minewise.session.replay import Replay
from minewise.ui.look import SMALL
from minewise.ui.widgets import Picture, Row, Text, Widget
from minewise.ui.widgets.rows import ListRow

_LISTED = 40  # Around the chosen one. The timeline has them all.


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
        return tr("No slips were found, but some moves were too tangled to judge.")
    return tr("Clean play: no mistakes and no needless guesses.")


def heading(moment: Moment) -> Widget:
    ink = INKS[moment.kind]
    title = Text(tr(TITLES[moment.kind]), bold=True, ink=ink, grow=1)
    return Row(
        Picture(f"moments/{moment.kind}", 24, ink=ink), title, Text(clock(moment.ms), size=SMALL, ink="muted")
    )


def moment_rows(review: Review, chosen: Moment | None, choose: Callable[[Moment], None]) -> list[Widget]:
    moments = review.moments
    first = max(0, min((moments.index(chosen) if chosen else 0) - _LISTED // 2, len(moments) - _LISTED))
    rows: list[Widget] = []
    for place, moment in enumerate(moments[first : first + _LISTED], first):
        title, time = tr(TITLES[moment.kind]), clock(moment.ms)
        missed = moment.pattern if moment.kind != "needless_guess" else None
        about = pattern_title(missed) if missed else square_name(moment.square)
        rows.append(
            ListRow(
                Picture(f"moments/{moment.kind}", 22, ink=INKS[moment.kind]),
                Text(f"{title} · {about}", size=SMALL, grow=1),
                Text(time, size=SMALL, ink="muted"),
                key=f"moment:{place}",
                says=f"{time}, {title}, {about}",
                action=partial(choose, moment),
                selected=moment is chosen,
            )
        )
    return rows
