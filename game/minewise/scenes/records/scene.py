"""Records, for one level and logic at a time."""

from contextlib import suppress
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.career.spreadsheet import csv_job
from minewise.career.standings import Category, by_category
from minewise.coach.learner import habits
from minewise.coach.learner.standing import features_shown
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.records.clearing import clear_item, restore_item
from minewise.scenes.records.history import History
from minewise.scenes.records.overview import Chase, Overview, habits_card
from minewise.scenes.records.rejudging import rejudge_job
from minewise.scenes.shared.boards import level_label, logic_label
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.routes import ReviewRoute, TrainRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.waiting import run_with_progress
from minewise.storage.records import GameRecord, order_of
from minewise.storage.store import Store
from minewise.ui.look import HEADING
from minewise.ui.widgets import (
    Button,
    Card,
    Centred,
    Choice,
    Column,
    Picture,
    ProgressBar,
    Row,
    Sized,
    Text,
    Widget,
)

_CUSTOM = "custom"
_SLICES_AT_ONCE = 16


class RecordsScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store, self._records = store, store.records
        self._tab = "overview"
        self._chase = Chase() if "efficiency" in features_shown(services.progress) else None
        self._habits = habits.trends(services.progress) if self._chase else []
        self._games: list[GameRecord] | None = None  # The list is None while the games are being read.
        self._groups: dict[Category, list[GameRecord]] = {}
        self._load()

    def title(self) -> str:
        return tr("Records")

    def build(self) -> Widget:
        more = Button(tr("More"), self._offer_more, key="more", icon="more", shape="icon", style="quiet")
        if self._games is None:
            waiting = Card(Text(tr("Reading the records…")), ProgressBar(lambda: None))
            return self.page(self.header(tr("Records")), waiting, width=1120)
        if self.category not in self._groups:
            body, tabs = _nothing_yet(), None
        else:
            if self._tab == "overview":
                body = self._overview.build(self._review, habits_card(self._habits, self._practise))
            else:
                body = self._history.build(self._review)
            names = {"overview": tr("Overview"), "history": tr("History")}
            tabs = Choice(names, self._tab, self._show, key="tab", least=64)
        wide = self.services.has_room(width=720)
        header = self.header(tr("Records"), Centred(tabs, width=280) if tabs and wide else None, more)
        return self.page(header, Column(self._chooser(), body, gap=12), None if wide else tabs, width=1120)

    def _chooser(self) -> Widget:
        labels = {name: level_label(level) for name, level in LEVELS.items()}
        if self._within(_CUSTOM):
            labels[_CUSTOM] = tr("Custom")
        group = _group(self.category)
        levels = Choice(labels, group, self._choose_group, key="level", least=112)
        if len(self._within(group)) < 2 and self.category == (group, "ordinary"):
            return levels
        boards = tr("Boards: {kind}", kind=_label(self.category))
        variant = Button(boards, self._offer_variants, key="variant", icon="options", size=15)
        if not self.services.has_room(width=960):
            return Column(levels, variant)
        return Row(Sized(levels, grow=2), Sized(variant, grow=1), gap=24)

    def _load(self) -> None:
        """Read a short history at once, and a long one between frames."""
        self.services.tasks.cancel(self)
        self._games, job = None, self._load_job()
        with suppress(StopIteration):
            for _ in range(_SLICES_AT_ONCE):
                next(job)
            self.start(job)

    def _load_job(self) -> Job[None]:
        games = yield from self._records.games_job()
        yield
        self._groups = by_category(games)
        yield
        self._choose(games[-1].category if games else ("beginner", "ordinary"))
        yield
        self._games = games
        self.start(rejudge_job(self._store, games, self._correct))
        self.read_out()
        self.refresh(focus=f"level:{_group(self.category)}")

    def _within(self, group: str) -> list[Category]:
        return [category for category in self._groups if _group(category) == group]

    def _choose(self, category: Category) -> None:
        games = self._groups.get(category, [])
        self.category, self._overview = category, self._overview_of(category)
        self._history = History(self.services, self.open_dialog, games, speed_taught=self._chase is not None)
        self.read_out()

    def _overview_of(self, category: Category) -> Overview:
        return Overview(self._groups.get(category, []), self._chase, self.services.wall_clock())

    def _choose_group(self, group: str) -> None:
        """Show the group's category that was played last."""
        latest = max(
            self._within(group), key=lambda category: order_of(self._groups[category][-1]), default=None
        )
        if group != _group(self.category):
            self._choose(latest or (group, "ordinary"))

    def _show(self, tab: str) -> None:
        self._tab = tab
        self.form.attention.scrolled.clear()
        self.read_out()

    def _offer_variants(self) -> None:
        items = [
            Item(
                "variant:{}:{}".format(*category),
                f"{_label(category)} ({len(self._groups[category])})",
                partial(self._choose, category),
                style="primary" if category == self.category else "quiet",
            )
            for category in self._within(_group(self.category))
        ]
        self.open_dialog(Actions(tr("Which boards?"), items))

    def _offer_more(self) -> None:
        games = self._games or []
        items = [
            Item("csv", tr("Save as CSV"), partial(self._save_csv, games), "save", enabled=bool(games)),
            restore_item(self.services, self.open_dialog, self._records, self._load),
            clear_item(self.services, self.open_dialog, self._records, len(games), self._load),
        ]
        self.open_dialog(Actions(tr("Records"), items))

    def _review(self, game: GameRecord) -> None:
        if replay := self._records.replay(game.id):
            self.services.routes.go(ReviewRoute(replay, self._records.best_replay(game.category)))
        else:
            self.services.notice(tr("This game has no replay."))

    def _correct(self, game: GameRecord, verdict: str) -> None:
        self._records.judge(game.id, verdict)
        judged = game._replace(verdict=verdict)
        for games in (self._games or [], self._groups.get(game.category, [])):
            if game in games:
                games[games.index(game)] = judged
        self._history.replace(game, judged)
        self._overview = self._overview_of(self.category)
        self.refresh()

    def _practise(self, habit: str) -> None:
        self.services.routes.go(TrainRoute(timed=habit))

    def _save_csv(self, games: list[GameRecord]) -> None:
        def save(text: str) -> None:
            self.services.save_file("minewise-records.csv", text.encode())

        shares = [0.0]
        run_with_progress(
            self, tr("Save as CSV"), csv_job(games, shares.append), save, share=lambda: shares[-1]
        )


def _group(category: Category) -> str:
    return category[0] if category[0] in LEVELS else _CUSTOM


def _label(category: Category) -> str:
    level, logic = category
    return (
        logic_label(logic) if level in LEVELS else f"{level_label(Level.parse(level))} · {logic_label(logic)}"
    )


def _nothing_yet() -> Widget:
    return Card(
        Picture("trophy", 96),
        Text(tr("No games here yet"), size=HEADING, bold=True, align="centre"),
        Text(
            tr("Finish a board, and its time, streak and replay will be kept here."),
            ink="muted",
            align="centre",
        ),
        pad=24,
    )
