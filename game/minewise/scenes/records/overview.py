"""One level's figures, best times, losses and charts."""

from collections.abc import Callable, Sequence
from functools import partial

from minewise.base.i18n import tr, translatable
from minewise.coach.review.kinds import MISTAKES
from minewise.coach.review.words import day
from minewise.scenes.records.chart import Chart
from minewise.scenes.shared.boards import seconds_label
from minewise.solver.advice import percent_text
from minewise.storage.records import GameRecord
from minewise.storage.standings import WIN_RATE_GAMES, Point, speed, standing, trend
from minewise.ui.look import SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Card, Column, Figure, Grid, Picture, Row, Sized, Space, Text, Widget
from minewise.ui.widgets.rows import ListRow, Meter

Opener = Callable[[GameRecord], object]

VERDICTS: dict[str, str] = {
    "provable_mine": translatable("Provable mine"),
    "needless_guess": translatable("Needless guess"),
    "poor_guess": translatable("Not the best guess"),
    "bad_luck": translatable("Bad luck"),
}


class Overview:
    def __init__(self, games: Sequence[GameRecord]) -> None:
        self._standing = standing(games)
        timed = [game for game in games if game.sets_times and game.time_ms]
        self._times = trend(timed, lambda game: game.time_ms / 1000)
        self._speeds = trend(timed, lambda game: speed(game) or 0)
        self._win_rates = trend(games, lambda game: 100 * game.won, WIN_RATE_GAMES)

    def build(self, review: Opener) -> Widget:
        charts = (
            _chart(
                tr("Winning time"),
                self._times,
                "accent",
                lambda seconds: tr("{seconds} s", seconds=_brief(seconds)),
            ),
            _chart(tr("Speed in 3BV/s"), self._speeds, "info", _brief),
            _chart(tr("Win rate"), self._win_rates, "good", lambda percent: f"{percent:.0f}%", (0, 50, 100)),
        )
        tables = Grid(self._best_times(review), self._losses(), least=320, gap=12)
        return Column(self._figures(), tables, Grid(*charts, least=250, gap=12), gap=12)

    def _figures(self) -> Widget:
        found = self._standing
        figures = (
            (str(len(found.games)), tr("Played")),
            (str(found.wins), tr("Wins")),
            (str(found.assisted_wins), tr("Of them assisted")),
            (percent_text(found.win_rate or 0), tr("Win rate")),
            (str(found.streak), tr("Streak")),
            (str(found.best_streak), tr("Best streak")),
        )
        return Card(Grid(*(Figure(value, caption, size=26) for value, caption in figures), least=88), pad=12)

    def _best_times(self, review: Opener) -> Widget:
        rows: list[Widget] = []
        for place, game in enumerate(self._standing.best_times, 1):
            time, first = seconds_label(game.time_ms), place == 1
            rank = Picture("trophy", 26) if first else Text(str(place), ink="muted", align="centre")
            rows.append(
                ListRow(
                    Sized(rank, width=28),
                    Text(time, bold=True, ink="accent" if first else "text", grow=1),
                    Text(day(game.at), size=SMALL, ink="muted"),
                    Picture("icons/review", 18, ink="muted"),
                    key=f"best:{place}",
                    says=tr(
                        "Best time {place}: {time}, on {date}", place=place, time=time, date=day(game.at)
                    ),
                    action=partial(review, game),
                )
            )
        if not rows:
            how = Text(tr("Win without help to set a best time."), ink="muted", align="centre")
            rows = [Space(), Picture("trophy", 64), how, Space()]
        return Card(Text(tr("Best times"), bold=True), *rows, gap=6)

    def _losses(self) -> Widget:
        found, title = self._standing, Text(tr("Losses"), bold=True)
        if not found.losses:
            return Card(title, Text(tr("None so far."), ink="muted"))
        counts: list[tuple[str, int, Ink]] = [
            (tr(label), found.verdicts[kind], "bad" if kind in MISTAKES else "info")
            for kind, label in VERDICTS.items()
        ]
        if unjudged := found.losses - found.mistakes - found.bad_luck:
            counts.append((tr("Not judged"), unjudged, "muted"))
        bars = (
            Column(
                Row(Text(label, size=SMALL, grow=1), Text(str(count), size=SMALL, bold=True)),
                Meter(count / found.losses, ink),
                gap=2,
            )
            for label, count, ink in counts
        )
        split = Grid(
            Figure(str(found.mistakes), tr("By mistake"), ink="bad", size=26),
            Figure(str(found.bad_luck), tr("By bad luck"), ink="info", size=26),
            least=64,
        )
        return Card(title, split, *bars, gap=10)


def _brief(value: float) -> str:
    return f"{round(value, 2 if value < 10 else 1):g}"


def _chart(
    title: str, points: list[Point], ink: Ink, word: Callable[[float], str], scale: Sequence[float] = ()
) -> Widget:
    if len(points) < 2:
        wanted = (
            tr("The chart starts at two games.")
            if scale
            else tr("The chart starts at two wins without help.")
        )
        return Card(Text(title, bold=True), Text(wanted, size=SMALL, ink="muted"))
    heading = Row(Text(title, bold=True, grow=1), Text(word(points[-1].value), bold=True, ink=ink))
    return Card(heading, Chart(points, ink, word, scale))
