"""A keen player's figures beside the board: the best time, today's games and the last five."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.scenes.shared.boards import seconds_label
from minewise.storage.records import GameRecord
from minewise.ui.look import Look
from minewise.ui.widgets import Centred, Column, Picture, Row, Text, Widget

_LAST = 5


class Scores(NamedTuple):
    """The figures of one level and logic."""

    best_ms: int | None
    today: list[GameRecord]
    last: list[GameRecord]  # The oldest game comes first.

    @classmethod
    def of(cls, newest_first: Iterable[GameRecord], best_ms: int | None, day: date) -> "Scores":
        today, last = list[GameRecord](), list[GameRecord]()
        for game in newest_first:
            if date.fromtimestamp(game.at) == day:
                today.append(game)
            elif len(last) == _LAST:
                break
            if len(last) < _LAST:
                last.insert(0, game)
        return cls(best_ms, today, last)


def scoreboard(look: Look, scores: Scores, *, wide: bool) -> Widget:
    """Build the scoreboard. A `wide` one is a single row, and any other has the last five games beneath."""
    small = look.size("caption")

    def titled(title: str, figure: Widget, grow: int = 1) -> Widget:
        return Column(Text(title, size=small, ink="muted", align="centre"), figure, gap=4, grow=grow)

    def large(words: str) -> Widget:
        return Text(words, size=look.size("bar"), bold=True, align="centre")

    def result(game: GameRecord) -> Widget:
        endings = {"won": ("cool", ""), "lost": ("dead", tr("Lost")), "left": ("clock", tr("Quit early"))}
        face, words = endings[game.outcome]
        words = words or (tr("{seconds} s", seconds=game.time_ms // 1000) if game.sets_times else tr("Won"))
        caption = Text(words, size=small, ink="good" if game.won else "muted", align="centre")
        return Column(Centred(Picture(f"faces/{face}", 24), width=24), caption, gap=2, grow=1)

    won = sum(game.won for game in scores.today)
    best = titled(tr("Best time"), large("–" if scores.best_ms is None else seconds_label(scores.best_ms)))
    today = titled(tr("Won today"), large(tr("{number} of {total}", number=won, total=len(scores.today))))
    last = titled(tr("Last games"), Row(*map(result, scores.last), gap=2), grow=2 * wide)
    return Row(best, today, last, grow=3) if wide else Column(Row(best, today), last, gap=16)
