"""One level's figures, best games, losses, habits and charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from minewise.base.i18n import tr
from minewise.career.standings import (
    MEASURES,
    RECENT_GAMES,
    WIN_RATE_GAMES,
    ChartPoint,
    Ranking,
    played_on,
    ranking,
    standing,
    trend,
)
from minewise.coach.analysis.kinds import MISTAKES
from minewise.coach.analysis.speed.figures import explanation_of
from minewise.coach.analysis.speed.words import seconds
from minewise.coach.analysis.words import day
from minewise.coach.learner.habits import Trend
from minewise.coach.learner.ladder import medals_at
from minewise.scenes.records.chart import Chart
from minewise.scenes.records.words import MEASURE_TITLES, VERDICTS, Opener, brief_value, notes_on, value_of
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.honours import medal_row
from minewise.solver.advice import percent_text
from minewise.storage.records import GameRecord
from minewise.ui.look import SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import (
    Card,
    Centred,
    Choice,
    Column,
    Figure,
    GridBox,
    Picture,
    Row,
    Sized,
    Space,
    Switch,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import ListRow, Meter


@dataclass
class Chase:
    """The measure that the best games are ranked by. The choice outlasts a change of level."""

    measure: str = "time"
    no_flags: bool = False
    quick_flags: bool = False

    def choose(self, measure: str) -> None:
        self.measure = measure

    def set_apart(self, no_flags: bool) -> None:
        self.no_flags, self.quick_flags = no_flags, False

    def set_quick_flags(self, quick_flags: bool) -> None:
        self.no_flags, self.quick_flags = False, quick_flags


class Overview:
    def __init__(self, games: Sequence[GameRecord], chase: Chase | None, now: float) -> None:
        """A player who has not met 3BV has no `chase`, and is shown only times."""
        self._chase = chase
        self._standing, self._today = standing(games), played_on(games, now)
        self._ranking = cache(lambda measure, *apart: ranking(games, MEASURES[measure], *apart))
        self._win_rates = trend(games, lambda game: 100 * game.won, WIN_RATE_GAMES)

    def build(self, review: Opener, habits: Child) -> Widget:
        chase = self._chase or Chase()
        ranked = self._ranking(chase.measure, chase.no_flags, chase.quick_flags)
        title = (
            tr("Winning time (lower is better)")
            if chase.measure == "time"
            else tr(MEASURE_TITLES[chase.measure])
        )
        charts = (
            _chart(title, ranked.points, "accent", partial(brief_value, chase.measure)),
            _chart(
                tr("Win rate over time"),
                self._win_rates,
                "good",
                lambda percent: f"{percent:.0f}%",
                (0, 50, 100),
            ),
        )
        fate = Column(self._medals(), self._losses(), gap=12)
        tables = GridBox(self._best(chase, ranked, review), fate, least=320, gap=12)
        return Column(self._figures(), tables, GridBox(*charts, habits, least=250, gap=12), gap=12)

    def _figures(self) -> Widget:
        found, today = self._standing, self._today
        played, assisted = len(found.games), found.assisted_wins
        times = [game.time_ms for game in today if game.sets_times]
        figures = (
            (str(played), tr("Played")),
            (str(found.wins), tr("Wins ({n} with help)", n=assisted) if assisted else tr("Wins")),
            (str(found.recent_wins), tr("Wins in the last {n}", n=RECENT_GAMES))
            if played > RECENT_GAMES
            else (percent_text(found.win_rate or 0), tr("Win rate")),
            (str(found.streak), tr("Wins in a row (best {n})", n=found.best_streak)),
            (tr("{wins} of {games}", wins=sum(game.won for game in today), games=len(today)), tr("Won today"))
            if today
            else ("–", tr("Won today")),
            (seconds_label(min(times)) if times else "–", tr("Best time today")),
        )
        return Card(
            GridBox(*(Figure(value, caption, size=24) for value, caption in figures), least=96), pad=12
        )

    def _best(self, chase: Chase, ranked: Ranking, review: Opener) -> Widget:
        rows = [_best_row(place, game, chase, review) for place, game in enumerate(ranked.best, 1)]
        if ranked.average is None:
            how = (
                tr("Win without flags or help to set one.")
                if chase.no_flags
                else tr("Win without help to set a record.")
            )
            rows = [Space(), Picture("trophy", 64), Text(how, ink="muted", align="centre"), Space()]
        elif ranked.averaged > 1:
            average = tr("Average of your last {n} wins", n=ranked.averaged)
            rows.append(
                Row(
                    Text(average, size=SMALL, ink="muted", grow=1),
                    Text(value_of(chase.measure, ranked.average), size=SMALL, bold=True),
                )
            )
        if not self._chase:
            return Card(Text(tr("Best times"), bold=True), *rows, gap=6)
        titles = {name: tr(title) for name, title in MEASURE_TITLES.items()}
        measures = Choice(titles, chase.measure, chase.choose, key="measure", least=64)
        apart = Switch(tr("List only wins without flags"), chase.no_flags, chase.set_apart, key="no-flags")
        quick: Child = None
        if chase.measure == "efficiency" and (
            chase.quick_flags or any(game.quick_flags for game in self._standing.games)
        ):
            quick = Switch(
                tr("Games with Quick Flags"), chase.quick_flags, chase.set_quick_flags, key="quick-flags"
            )
        about = (
            None if chase.measure == "time" else Text(explanation_of(chase.measure), size=SMALL, ink="muted")
        )
        return Card(Text(tr("Your best wins"), bold=True), measures, apart, quick, about, *rows, gap=6)

    def _medals(self) -> Child:
        """Show the medals that this page's best time has earned. A custom board has none."""
        level, best = self._standing.games[0].level, self._standing.best_times[:1]
        if not (medals := medals_at(level)):
            return None
        won = [medal for medal in medals if best and medal.earned_by(best[0].time_ms)]
        return Card(Text(tr("Medals"), bold=True), medal_row(level, won))

    def _losses(self) -> Widget:
        found, title = self._standing, Text(tr("Why you lost"), bold=True)
        if not found.losses:
            return Card(title, Text(tr("No losses so far."), ink="muted"), grow=1)
        counts: list[tuple[str, int, Ink]] = [
            (tr(cause), found.verdicts[kind], "bad" if kind in MISTAKES else "info")
            for kind, cause in VERDICTS.items()
        ]
        counts.append((tr("Not judged"), found.losses - found.mistakes - found.bad_luck, "muted"))
        bars = (
            Column(
                Row(
                    Text(label, size=SMALL, grow=1),
                    Text(tr("{number} of {total}", number=count, total=found.losses), size=SMALL, bold=True),
                ),
                Meter(count / found.losses, ink),
                gap=2,
            )
            for label, count, ink in counts
            if count
        )
        return Card(title, *bars, gap=10, grow=1)


def habits_card(trends: Sequence[Trend], practise: Callable[[str], object]) -> Child:
    """Show the costliest habits over every level, since a habit belongs to the player."""
    if not trends:
        return None
    rows = []
    for place, habit in enumerate(trends[:3], 1):
        now, ink = tr("{seconds} s", seconds=seconds(habit.ms)), _ink_of(habit)
        was = None
        if habit.shrinking is not None:
            was = Text(
                tr("was {seconds} s", seconds=seconds(habit.before_ms or 0)),
                size=SMALL - 2,
                ink="muted",
                align="right",
            )
        figure = Column(Text(now, bold=True, size=SMALL + 1, ink=ink, align="right"), was, gap=0)
        says, go = f"{habit.title}. {habit.line}", partial(practise, habit.habit)
        cells = (
            Text(habit.title, size=SMALL, grow=1),
            Centred(figure),
            Picture("icons/drills", 18, ink="muted"),
        )
        rows.append(ListRow(*cells, key=f"habit:{place}", says=says, action=go))
    about = Text(tr("Seconds lost in each game. Press one to practise it."), size=SMALL, ink="muted")
    return Card(Text(tr("Where your time goes"), bold=True), about, *rows, gap=6)


def _ink_of(habit: Trend) -> Ink:
    return "text" if habit.shrinking is None else "good" if habit.shrinking else "bad"


def _best_row(place: int, game: GameRecord, chase: Chase, review: Opener) -> Widget:
    value, first = value_of(chase.measure, MEASURES[chase.measure].of(game) or 0), place == 1
    notes = ", ".join(notes_on(game, flags=not chase.no_flags))
    says = tr("Best {place}: {value}, on {date}", place=place, value=value, date=day(game.at))
    return ListRow(
        Sized(Text(str(place), ink="muted", align="centre"), width=28),
        Text(value, bold=True, ink="accent" if first else "text"),
        Text(notes, size=SMALL - 2, ink="muted", grow=1),
        Text(day(game.at), size=SMALL, ink="muted"),
        Picture("icons/review", 22, ink="muted"),
        key=f"best:{place}",
        says=f"{says}, {notes}" if notes else says,
        action=partial(review, game),
    )


def _chart(
    title: str, points: list[ChartPoint], ink: Ink, word: Callable[[float], str], scale: Sequence[float] = ()
) -> Widget:
    if len(points) < 2:
        wanted = (
            tr("The chart starts at two games.")
            if scale
            else tr("The chart starts at two wins without help.")
        )
        return Card(Text(title, bold=True), Text(wanted, size=SMALL, ink="muted"))
    return Card(Text(title, bold=True), Chart(points, ink, word, scale))
