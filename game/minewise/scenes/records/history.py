"""Every game of a level, newest first, a page at a time."""

from collections.abc import Sequence
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.records.overview import VERDICTS, Opener
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.dialogs import AskNumber
from minewise.scenes.shared.scene import Scene
from minewise.storage.records import GameRecord
from minewise.storage.spreadsheet import date_of
from minewise.storage.standings import speed
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Centred, Column, Grid, Picture, Row, Text, Widget
from minewise.ui.widgets.rows import ListRow

PAGE = 12


class History:
    def __init__(self, scene: Scene, games: Sequence[GameRecord]) -> None:
        self._scene, self._games = scene, games[::-1]
        self._page, self._pages = 1, -(-len(games) // PAGE)

    def build(self, review: Opener) -> Widget:
        shown = self._games[(self._page - 1) * PAGE : self._page * PAGE]
        rows = Grid(
            *(_row(place, game, review) for place, game in enumerate(shown, 1)), least=400, fill=False
        )
        return Column(self._pager() if self._pages > 1 else None, rows, gap=12)

    def _pager(self) -> Widget:
        def arrow(label: str, icon: str, page: int) -> Button:
            turn, there = partial(self._turn_to, page), 1 <= page <= self._pages
            return Button(
                label, turn, key=f"page:{icon}", icon=icon, shape="icon", style="quiet", enabled=there
            )

        label = tr("Page {page} of {pages}", page=self._page, pages=self._pages)
        jump = Button(label, self._ask_page, key="page:number", style="quiet", size=15, grow=1)
        row = Row(
            arrow(tr("Newer"), "left", self._page - 1), jump, arrow(tr("Older"), "right", self._page + 1)
        )
        return Centred(row, width=360)

    def _ask_page(self) -> None:
        self._scene.open_dialog(AskNumber(tr("Go to page"), self._page, 1, self._pages, self._turn_to))

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._scene.services.say(tr("Page {page} of {pages}", page=page, pages=self._pages))


def _row(place: int, game: GameRecord, review: Opener) -> Widget:
    if game.won:
        face, outcome = "cool", tr("Won, assisted") if game.assisted else tr("Won")
    elif game.outcome == "lost":
        face, outcome = "dead", tr("Lost")
        if game.verdict in VERDICTS:
            outcome = tr("Lost: {verdict}", verdict=tr(VERDICTS[game.verdict]).lower())
    else:
        face, outcome = "clock", tr("Left unfinished")
    pace, when, time = speed(game), date_of(game)[:-3], seconds_label(game.time_ms)
    work = f"{pace:.2f} 3BV/s" if game.won and pace else f"3BV {game.bbbv_done}/{game.bbbv}"
    words = Column(
        Row(
            Text(outcome, bold=True, size=16, ink="good" if game.won else "text", grow=1),
            Text(time, bold=True, size=16),
        ),
        Row(Text(when, size=SMALL, ink="muted", grow=1), Text(work, size=SMALL, ink="muted")),
        gap=0,
        grow=1,
    )
    says = ", ".join((outcome, time, when, work))
    return ListRow(
        Picture(f"faces/{face}", 36), words, key=f"game:{place}", says=says, action=partial(review, game)
    )
