"""What the speed coach says, and the beats that show each finding."""

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.analysis.proof import as_seen
from minewise.coach.analysis.speed.findings import (
    DEAD_CLICKS,
    LONG_TRIPS,
    MANY_CLICKS,
    NEEDLESS_FLAGS,
    REDUCED,
    SEARCHING,
    Finding,
)
from minewise.coach.analysis.speed.report import Saving
from minewise.coach.judge.words import Reason, about_square, framing
from minewise.engine.game import Game
from minewise.skills import name_of
from minewise.solver.errors import unless_too_hard
from minewise.solver.explanation import Mark
from minewise.solver.hints import explain_job
from minewise.solver.words.phrases import beat_of, number_phrase, pointing, spelt, staged

_TITLES = {
    SEARCHING: translatable("Looking for the next move"),
    DEAD_CLICKS: translatable("Clicks that did nothing"),
    NEEDLESS_FLAGS: translatable("Flags that you did not need"),
    MANY_CLICKS: translatable("Clicks that one chord would save"),
    LONG_TRIPS: translatable("Long trips across the board"),
}


def seconds(ms: float) -> str:
    return f"{ms / 1000:.0f}" if ms >= 9950 else f"{ms / 1000:.1f}"


def habit_title(habit: str) -> str:
    if habit in _TITLES:
        return tr(_TITLES[habit])
    title = name_of(habit.removesuffix(REDUCED))
    return tr("{pattern}, beside known mines", pattern=title) if habit.endswith(REDUCED) else title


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


def reason_job(finding: Finding, game: Game) -> Job[Reason]:
    """Explain a finding in beats. `game` must stand at the finding's move."""
    square, others = finding.square, tuple(dict.fromkeys(finding.others))
    if finding.habit == DEAD_CLICKS:
        here = pointing(tr("here"), others)
        one, several = tr("A click {here} did nothing."), tr("{count} clicks {here} did nothing.")
        words = (one if finding.clicks == 1 else several).format(here=here, count=spelt(finding.clicks))
        return Reason(framing(others, words))
    if finding.habit == NEEDLESS_FLAGS:
        flag = pointing(tr("this flag"), [square])
        words = tr("No chord used {flag}, so you could have left it out.", flag=flag)
        return Reason(framing([square], words))
    if finding.habit == LONG_TRIPS:
        words = tr("You still had safe squares to reveal {here}.", here=pointing(tr("here"), others))
        away = about_square(square, tr("But you went all the way to {square} first."))
        return Reason(beat_of([words], [Mark("safe", others)]), (away,))
    if finding.habit == MANY_CLICKS:
        return _chord_reason(finding, game)
    return (yield from _pause_job(finding, game))


def _chord_reason(finding: Finding, game: Game) -> Reason:
    square, safe, mines = finding.square, Mark("safe", finding.others), Mark("mine", finding.flags)
    these, number = pointing(tr("these squares"), finding.others), number_phrase(game.at(square), square)
    first = tr("You took {count} clicks to reveal {these}.", count=spelt(finding.clicks), these=these)
    if finding.flags:
        here = pointing(tr("here"), finding.flags)
        then = tr("Flag {here}, and one chord on {number} reveals them all.", here=here, number=number)
    else:
        then = tr("One chord on {number} reveals them all.", number=number)
    beats = beat_of([first], [safe]), beat_of([then], [Mark("clue", (square,)), mines, safe], square)
    return Reason(None, staged(beats))


def _pause_job(finding: Finding, game: Game) -> Job[Reason]:
    (row, col), position = finding.square, as_seen(finding.position, game)
    position[row] = f"{position[row][:col]}.{position[row][col + 1 :]}"  # The square may be a plain mine.
    verdict = about_square(finding.square, tr("You stopped to think here. {square} could be worked out."))
    hint = yield from unless_too_hard(explain_job(position, game.mines, finding.square))
    return Reason(verdict, hint.beats if hint else (), hint)
