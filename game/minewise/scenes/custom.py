"""Choosing a board: a custom size to play, or any board to practise on."""

from contextlib import suppress
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.events import GamePlayed
from minewise.engine.levels import LEVELS, MAX_SIDE, MIN_SIDE, Level
from minewise.scenes.shared.boards import level_label, logic_choice, new_board
from minewise.scenes.shared.level_buttons import level_buttons
from minewise.scenes.shared.routes import EditorRoute, PlayRoute, PracticeRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.typing_dialogs import AskNumber
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, Column, Stepper, Text, Widget


class CustomScene(Scene):
    def __init__(self, services: Services, practice: bool = False) -> None:
        super().__init__(services)
        self._practice, self._logic = practice, services.settings.logic
        level = _last_played(services) if practice else Level.parse(services.settings.custom)
        self._sizes = dict(vars(level))  # The sizes are kept as asked, even with too many mines.
        self.refresh(focus="start")

    @property
    def _level(self) -> Level:
        rows, cols = self._sizes["rows"], self._sizes["cols"]
        return Level(rows, cols, min(self._sizes["mines"], rows * cols - 1))

    def title(self) -> str:
        return tr("Practice") if self._practice else tr("Custom board")

    def build(self) -> Widget:
        level, sides = self._level, range(MIN_SIDE, MAX_SIDE + 1)
        expert = LEVELS["expert"]
        density = tr(
            "{share}% of the squares are mines. Expert has {expert}%.",
            share=f"{100 * level.mines / (level.rows * level.cols):.1f}",
            expert=f"{100 * expert.mines / (expert.rows * expert.cols):.1f}",
        )
        play = tr("Play {level}", level=level_label(level)) if level.name in LEVELS else tr("Play this size")
        size = Card(
            self._stepper("rows", tr("Rows"), sides),
            self._stepper("cols", tr("Columns"), sides),
            self._stepper("mines", tr("Mines"), range(1, level.rows * level.cols)),
            Text(density, size=SMALL, ink="muted"),
            Button(play, self._start_custom, key="start", icon="play", style="primary"),
            gap=12,
        )
        logic = logic_choice(self._logic, self._choose_logic)
        if not self._practice:
            return self.page(self.header(self.title()), Column(logic, size, gap=16), width=520)
        about = Text(tr("Try anything. Practice never touches your records or your saved game."), ink="muted")
        own, ways = partial(self.services.routes.go, EditorRoute()), tr("Paste a board, or open a file")
        body = Column(
            about,
            logic,
            level_buttons(self.services, self._start),
            size,
            Button(tr("Your own board"), own, key="editor", icon="picture", style="quiet", detail=ways),
            gap=16,
        )
        return self.page(self.header(self.title()), body, width=520)

    def _stepper(self, part: str, label: str, allowed: range) -> Widget:
        value, change = getattr(self._level, part), partial(self._change, part)

        def type_it() -> None:
            self.open_dialog(AskNumber(label, value, allowed[0], allowed[-1], change))

        return Stepper(label, value, allowed, change, key=part, typed=type_it)

    def _change(self, part: str, value: int) -> None:
        self._sizes[part] = value

    def _choose_logic(self, logic: str) -> None:
        self._logic = logic
        self._remember(logic=logic)

    def _remember(self, **options: str) -> None:
        """Keep a choice for next time. What is chosen for Practice changes nothing outside it."""
        if not self._practice:
            self.services.change(**options)

    def _start_custom(self) -> None:
        self._remember(custom=self._level.name)
        self._start(self._level)

    def _start(self, level: Level) -> None:
        board = new_board(level, self.services.settings, self._logic)
        self.services.routes.go(PracticeRoute(board) if self._practice else PlayRoute(board))


def _last_played(services: Services) -> Level:
    for game in reversed(GamePlayed.all(services.progress)):
        with suppress(ValueError):  # The first release stored no level.
            return Level.parse(game.level)
    return LEVELS["beginner"]
