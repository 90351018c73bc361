"""Every game of a level, sorted and filtered, a page at a time."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import groupby

from minewise.base.i18n import tr, tr_n, translatable
from minewise.career.spreadsheet import date_of
from minewise.career.standings import MEASURES
from minewise.scenes.records.words import MEASURE_TITLES, VERDICTS, Opener, notes_on, value_of
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.typing_dialogs import AskNumber
from minewise.storage.records import GameRecord
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Column, GridBox, Picture, Row, Sized, Text, Widget
from minewise.ui.widgets.rows import ListRow

PAGE = 12
_INSTANT_MS, _INSTANT_MOVES = 3000, 5

_ORDERS = {"newest": translatable("Newest"), **MEASURE_TITLES}
_FILTERS: dict[str, tuple[str, Callable[[GameRecord], bool]]] = {
    "all": (translatable("All games"), lambda game: True),
    "won": (translatable("Wins"), lambda game: game.outcome == "won"),
    "unaided": (translatable("Wins without help"), lambda game: game.sets_times),
    "no-flags": (translatable("Wins without flags"), lambda game: game.won and game.flagged is False),
    "lost": (translatable("Losses"), lambda game: game.outcome == "lost"),
}

HistoryRow = GameRecord | list[GameRecord]  # A list is a run of very short games, folded away.


class History:
    def __init__(
        self, services: Services, open_dialog: OpenDialog, games: Sequence[GameRecord], speed_taught: bool
    ) -> None:
        self._say, self._open_dialog = services.say, open_dialog
        self._games, self._speed_taught = games, speed_taught
        self._page, self._order, self._filter = 1, "newest", "all"

    @cached_property
    def _lines(self) -> list[HistoryRow]:
        games = list(filter(_FILTERS[self._filter][1], reversed(self._games)))
        if measure := MEASURES.get(self._order):
            wins = [game for game in games if game.outcome == "won" and measure.of(game) is not None]
            ranked = {game.id for game in wins}
            games = sorted(wins, key=measure.merit, reverse=True) + [
                game for game in games if game.id not in ranked
            ]
        lines: list[HistoryRow] = []
        for instant, some in groupby(games, _is_instant):
            run = list(some)
            lines += [run] if instant and len(run) > 1 else run
        return lines

    @property
    def _pages(self) -> int:
        return -(-len(self._lines) // PAGE)

    def build(self, review: Opener) -> Widget:
        first = (self._page - 1) * PAGE
        rows = [
            self._folded(place, first + place - 1, line)
            if isinstance(line, list)
            else self._row(place, line, review)
            for place, line in enumerate(self._lines[first : first + PAGE], 1)
        ]
        choices = GridBox(
            Button(
                tr("Show: {games}", games=tr(_FILTERS[self._filter][0])),
                self._offer_filters,
                key="filter",
                style="quiet",
                size=15,
            ),
            Button(
                tr("Sort by: {order}", order=tr(_ORDERS[self._order])),
                self._offer_orders,
                key="order",
                style="quiet",
                size=15,
            ),
            least=64,
        )
        top = GridBox(choices, self._pager() if self._pages > 1 else None, least=400, fill=False)
        none = Text(tr("No games of this kind."), ink="muted", align="centre")
        return Column(top, Column(*rows) if rows else none, gap=12)

    def replace(self, game: GameRecord, newer: GameRecord) -> None:
        self._lines[:] = [newer if line is game else line for line in self._lines]

    def _offer_filters(self) -> None:
        titles = {name: title for name, (title, _) in _FILTERS.items()}
        self._offer(tr("Show"), "filter", titles, self._filter, lambda name: self._arrange(self._order, name))

    def _offer_orders(self) -> None:
        titles = _ORDERS if self._speed_taught else {name: _ORDERS[name] for name in ("newest", "time")}
        self._offer(
            tr("Sort by"), "order", titles, self._order, lambda name: self._arrange(name, self._filter)
        )

    def _offer(
        self, title: str, key: str, titles: dict[str, str], chosen: str, choose: Callable[[str], None]
    ) -> None:
        items = [
            Item(
                f"{key}:{name}",
                tr(label),
                partial(choose, name),
                style="primary" if name == chosen else "quiet",
            )
            for name, label in titles.items()
        ]
        self._open_dialog(Actions(title, items))

    def _arrange(self, order: str, kept: str) -> None:
        self._page, self._order, self._filter = 1, order, kept
        del self._lines

    def _pager(self) -> Widget:
        def arrow(label: str, icon: str, page: int) -> Button:
            turn, there = partial(self._turn_to, page), 1 <= page <= self._pages
            return Button(
                label, turn, key=f"page:{icon}", icon=icon, shape="icon", style="quiet", enabled=there
            )

        label = tr("Page {page} of {pages}", page=self._page, pages=self._pages)
        jump = Button(label, self._ask_page, key="page:number", style="quiet", size=15, grow=1)
        return Row(
            arrow(tr("Previous page"), "left", self._page - 1),
            jump,
            arrow(tr("Next page"), "right", self._page + 1),
        )

    def _ask_page(self) -> None:
        self._open_dialog(AskNumber(tr("Go to page"), self._page, 1, self._pages, self._turn_to))

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._say(tr("Page {page} of {pages}", page=page, pages=self._pages))

    def _folded(self, place: int, at: int, run: list[GameRecord]) -> Widget:
        def unfold() -> None:
            self._lines[at : at + 1] = run

        words = tr_n("{n} very short game", "{n} very short games", len(run))
        cells = (
            Sized(Picture("icons/restart", 22, ink="muted"), width=36),
            Text(words, size=SMALL, ink="muted", grow=1),
        )
        return ListRow(
            *cells, Picture("icons/plus", 18, ink="muted"), key=f"game:{place}", says=words, action=unfold
        )

    def _row(self, place: int, game: GameRecord, review: Opener) -> Widget:
        face, outcome = _outcome(game)
        when, time, work = date_of(game)[:-3], seconds_label(game.time_ms), self._work(game)
        words = Column(
            Row(
                Text(outcome, bold=True, size=16, ink="good" if game.won else "text", grow=1),
                Text(time, bold=True, size=16),
            ),
            Row(Text(when, size=SMALL, ink="muted", grow=1), Text(work, size=SMALL, ink="muted")),
            gap=0,
            grow=1,
        )
        says = ", ".join(filter(None, (outcome, time, when, work)))
        cells = Picture(f"faces/{face}", 36), words, Picture("icons/review", 22, ink="muted")
        return ListRow(*cells, key=f"game:{place}", says=says, action=partial(review, game))

    def _work(self, game: GameRecord) -> str:
        """Word a win's speed or efficiency, if the list is sorted by it."""
        value = (
            MEASURES[self._order].of(game) if game.won and self._order in ("speed", "efficiency") else None
        )
        return "" if value is None else value_of(self._order, value)


def _is_instant(game: GameRecord) -> bool:
    return game.time_ms < _INSTANT_MS and game.moves <= _INSTANT_MOVES and game.outcome != "won"


def _outcome(game: GameRecord) -> tuple[str, str]:
    """Return the face and the words for a game's outcome."""
    if game.won:
        return "cool", ", ".join([tr("Won with help")] if game.assisted else [tr("Won"), *notes_on(game)])
    if game.outcome != "lost":
        return "clock", tr("Quit early")
    verdict = VERDICTS.get(game.verdict)
    return "dead", tr("Lost: {verdict}", verdict=tr(verdict).lower()) if verdict else tr("Lost")
