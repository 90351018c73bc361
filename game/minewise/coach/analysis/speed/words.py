"""What the speed coach says, and the marks that go with each finding."""

from dataclasses import replace

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.analysis.speed.findings import (
    DEAD_CLICKS,
    GUESSING,
    LONG_TRIPS,
    MANY_CLICKS,
    NEEDLESS_FLAGS,
    REDUCED,
    SEARCHING,
    SLIP,
    Finding,
)
from minewise.coach.analysis.speed.report import Saving
from minewise.engine.game import Game
from minewise.engine.grid import around, square_name
from minewise.skills import PATTERNS, name_of
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Beat, Mark, Span
from minewise.solver.hints import explain_job

_TITLES = {
    SEARCHING: translatable("Looking for the next move"),
    DEAD_CLICKS: translatable("Clicks that did nothing"),
    NEEDLESS_FLAGS: translatable("Flags that no chord used"),
    MANY_CLICKS: translatable("Several clicks for one chord"),
    LONG_TRIPS: translatable("Long trips across the board"),
    GUESSING: translatable("Choosing a guess"),
    SLIP: translatable("A slip of the hand"),
}


def seconds(ms: float) -> str:
    return f"{ms / 1000:.0f}" if ms >= 9950 else f"{ms / 1000:.1f}"


def habit_title(habit: str) -> str:
    if habit in _TITLES:
        return tr(_TITLES[habit])
    title = name_of(habit.removesuffix(REDUCED))
    return tr("{pattern} with mines subtracted", pattern=title) if habit.endswith(REDUCED) else title


def times_of(saving: Saving) -> str:
    if saving.habit == DEAD_CLICKS:
        return tr_n("{n} click", "{n} clicks", sum(finding.clicks for finding in saving.findings))
    return tr_n("{n} time", "{n} times", len(saving.findings))


def saving_line(saving: Saving) -> str:
    return tr(
        "{habit} cost you {seconds} s over {times}.",
        habit=habit_title(saving.habit),
        seconds=seconds(saving.ms),
        times=times_of(saving),
    )


def finding_line(finding: Finding) -> str:
    if finding.habit == DEAD_CLICKS:
        return tr_n(
            "A click here did nothing, and took {seconds} s.",
            "{n} clicks here did nothing, and took {seconds} s.",
            finding.clicks,
            seconds=seconds(finding.lost_ms),
        )
    if finding.habit == NEEDLESS_FLAGS:
        return tr("No chord ever used this flag. A mine that you know needs none.")
    if finding.habit == SLIP:
        return tr("A slip of the hand: this flag went on the wrong square.")
    if finding.habit == LONG_TRIPS:
        return tr("You went off to the framed square while these, under your hand, were plainly safe.")
    if finding.habit == MANY_CLICKS:
        if not finding.flags:
            return tr(
                "One chord on this number would have done the work of your {n} clicks.", n=finding.clicks
            )
        return tr_n(
            "A flag and a chord on this number would have done the work of your {clicks} clicks.",
            "{n} flags and a chord on this number would have done the work of your {clicks} clicks.",
            len(finding.flags),
            clicks=finding.clicks,
        )
    return _hesitation_line(finding)


def _hesitation_line(finding: Finding) -> str:
    long = seconds(finding.lost_ms + finding.idle_ms)
    if finding.habit == GUESSING:
        line = tr("You took {seconds} s longer than usual, but missed nothing: it was a guess.", seconds=long)
    elif finding.habit == SEARCHING:
        line = tr(
            "You took {seconds} s longer than usual to find this move, which single numbers show.",
            seconds=long,
        )
    else:
        waiting = habit_title(finding.habit + REDUCED * finding.reduced)
        line = tr("You took {seconds} s longer than usual here. {pattern}.", seconds=long, pattern=waiting)
    if not finding.clicks:
        return line
    idle = tr_n("Meanwhile {n} click did nothing.", "Meanwhile {n} clicks did nothing.", finding.clicks)
    return f"{line} {idle}"


def beats_job(finding: Finding, game: Game) -> Job[tuple[Beat, ...]]:
    """`game` stands at the finding's move. The finding comes first, and then any pattern's reason."""
    line, here = finding_line(finding), (finding.square,)
    aloud = f"{square_name(finding.square)}. {line}"
    if finding.habit in PATTERNS:
        try:
            if hint := (yield from explain_job(finding.position, game.mines, finding.square)):
                return replace(hint.look, spans=(Span(line),), aloud=aloud), *hint.beats
        except TooHard:
            pass
    marks = {
        MANY_CLICKS: (Mark("clue", here), Mark("mine", finding.flags), Mark("safe", finding.others)),
        LONG_TRIPS: (Mark("safe", finding.others), Mark("look", here)),
        DEAD_CLICKS: (Mark("look", tuple(dict.fromkeys(finding.others))),),
    }.get(finding.habit, (Mark("look", here),))
    lit = Mark(
        "lit",
        tuple(near for mark in marks for at in mark.squares for near in around(at, game.rows, game.cols)),
    )
    return (replace(Beat.plain(line, *marks, lit), dim=True, aloud=aloud),)
