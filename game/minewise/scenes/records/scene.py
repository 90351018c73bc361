"""Records, for one level and logic at a time."""

from functools import partial

from minewise.base.i18n import tr
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.records.history import History
from minewise.scenes.records.overview import Overview
from minewise.scenes.shared.boards import level_label, logic_label
from minewise.scenes.shared.clearing import clear_item, restore_item
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.routes import ReviewRoute, TrainRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.storage.records import GameRecord
from minewise.storage.spreadsheet import write_csv
from minewise.storage.standings import Category, by_category
from minewise.storage.store import Store
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Card, Centred, Choice, Column, Picture, Row, Sized, Text, Widget

_CUSTOM = "custom"


class RecordsScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._records = store.records
        self._tab = "overview"
        self._load()
        self.refresh(focus=f"level:{_group(self.category)}")

    def title(self) -> str:
        return tr("Records")

    def build(self) -> Widget:
        more = Button(tr("More"), self._offer_more, key="more", icon="more", shape="icon", style="quiet")
        if self.category not in self._groups:
            body, tabs = _nothing_yet(), None
        else:
            body = (self._overview if self._tab == "overview" else self._history).build(self._review)
            names = {"overview": tr("Overview"), "history": tr("History")}
            tabs = Choice(names, self._tab, self._show, key="tab", least=64)
        wide = self.services.width >= 720 * self.services.look.text_scale
        header = self.header(tr("Records"), Centred(tabs, width=280) if tabs and wide else None, more)
        return self.page(header, Column(self._chooser(), body, gap=12), None if wide else tabs, width=1120)

    def _chooser(self) -> Widget:
        labels = {name: level_label(level) for name, level in LEVELS.items()}
        if self._within(_CUSTOM):
            labels[_CUSTOM] = tr("Custom")
        group = _group(self.category)
        levels = Choice(labels, group, self._choose_group, key="level", least=120)
        if len(self._within(group)) < 2 and self.category == (group, "ordinary"):
            return levels
        variant = Button(_label(self.category), self._offer_variants, key="variant", icon="options", size=15)
        if self.services.width < 960 * self.services.look.text_scale:
            return Column(levels, variant)
        return Row(Sized(levels, grow=2), Sized(variant, grow=1), gap=24)

    def _load(self) -> None:
        self._games = self._records.games()
        self._groups = by_category(self._games)
        self._choose(self._games[-1].category if self._games else ("beginner", "ordinary"))

    def _within(self, group: str) -> list[Category]:
        return [category for category in self._groups if _group(category) == group]

    def _choose(self, category: Category) -> None:
        games = self._groups.get(category, [])
        self.category, self._overview, self._history = category, Overview(games), History(self, games)
        self.read_out()

    def _choose_group(self, group: str) -> None:
        """Open it on what was last played there."""
        latest = max(self._within(group), key=lambda category: self._groups[category][-1].at, default=None)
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
        some = bool(self._games)
        items = [
            Item("train", tr("Train"), partial(self.services.routes.go, TrainRoute()), "drills"),
            Item("csv", tr("Save as CSV"), self._save_csv, "save", enabled=some),
            restore_item(self, self._records, self._load),
            clear_item(self, self._records, len(self._games), self._load),
        ]
        self.open_dialog(Actions(tr("Records"), items))

    def _review(self, game: GameRecord) -> None:
        if replay := self._records.replay(game.id):
            self.services.routes.go(ReviewRoute(replay))
        else:
            self.services.notice(tr("This game has no replay."))

    def _save_csv(self) -> None:
        self.services.save_file("minewise-records.csv", write_csv(self._games).encode())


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
