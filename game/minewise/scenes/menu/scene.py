"""The menu: the player's rank, the one thing most likely wanted, and the ways to play."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.career.games import game_to_continue
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.menu.demo import Demo
from minewise.scenes.menu.lit_tiles import daily_tile, rank_tile
from minewise.scenes.menu.tile import Tile
from minewise.scenes.shared.boards import level_label, new_board
from minewise.scenes.shared.routes import (
    CourseRoute,
    DailyRoute,
    EditorRoute,
    LessonRoute,
    OptionsRoute,
    PlayersRoute,
    PlayRoute,
    RecordsRoute,
    Route,
    RushRoute,
    TrainRoute,
)
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.storage.store import Store
from minewise.ui.inputs import Key
from minewise.ui.sprites import rounded_box
from minewise.ui.widgets import Button, Centred, Column, GridBox, Picture, Row, Scroll, Sized, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.buttons import ButtonShape

if TYPE_CHECKING:
    from minewise.scenes.menu.outlook import Outlook
    from minewise.scenes.shared.next_button import Offer

_DEMO_PACE = 1.0  # The board behind the menu moves once in this many seconds.
_LOOK_AGAIN = 20  # The menu checks again after this many seconds, since a day may end while it is open.
_TALL = 760  # A lower window gets a smaller logo and lower tiles, so that the menu need not scroll.
_LEVEL_KEYS = {f"level_{place}": level for place, level in enumerate(LEVELS.values(), 1)}


class _Plate(Sized):
    """A backing for some words, so that the board behind the menu does not show through them."""

    def draw(self, surface: pygame.Surface) -> None:
        plate = self.rect.inflate(self.look.px(16), 0)
        rounded_box(surface, self.look.theme.background_low, plate, plate.h // 2)


class MenuScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store = store
        self._saved: Session | None = None
        self._outlook: Outlook | None = None
        self._offer: Offer | None = None
        self._looked_at = 0.0
        self._demo: Demo | None = None
        self._demo_wait = 0.0
        self._shown = False
        self._go = services.routes.go

    def title(self) -> str:
        # A screen reader reads a window's title, so a blind player hears this before anything else.
        settings = self.services.settings
        first_time = not (settings.welcomed or settings.speech or self.services.host.has_own_speech)
        return tr("F3 turns speech on") if first_time else ""

    def resume(self) -> None:
        before, self._saved = self._saved, game_to_continue(self._store)
        self._offer = None
        if self._shown:
            self._look_ahead()
        focus = self.form.attention.focus
        if self._saved and (not before or before.board != self._saved.board):
            focus = "continue"  # However the game was begun, Enter goes back to it.
        if focus in ("play", "continue") or (focus.startswith("welcome:") and not self._newcomer):
            self.refresh(focus="continue" if self._saved else "play" if focus == "play" else "next")

    def back(self) -> None:
        """Ask before quitting, since Esc leads here from everywhere and is easily pressed once too often."""
        if self.services.host.can_quit:
            self.services.routes.quit(confirm=True)

    def on_key(self, key: Key) -> bool:
        if key.action in _LEVEL_KEYS:
            self._play(_LEVEL_KEYS[key.action])
        return key.action in _LEVEL_KEYS

    def update(self, seconds: float) -> None:
        if not self._shown:  # The first frame waits for no history to be read.
            return
        if self.services.tasks.busy:  # The coach may be learning from the last game.
            self._looked_at = 0.0
        if not self._outlook or (
            abs(self.services.wall_clock() - self._looked_at) > _LOOK_AGAIN and not self.services.tasks.busy
        ):
            self._look_ahead()
        self._demo_wait += seconds
        if self._demo and self._demo_wait > _DEMO_PACE and self.services.look.motion and not self.dialog:
            self._demo_wait = 0.0
            self.stale += self._demo.play()

    def draw_backdrop(self, surface: pygame.Surface) -> None:
        services, self._shown = self.services, True
        if not self._outlook:  # The first frame does without the board, which comes with Next's words.
            surface.fill(services.look.theme.background)
            return
        if not self._demo or (self._demo.pixels, self._demo.look) != (services.pixels, services.look):
            self._demo = Demo(services.pixels, services.look)
        surface.blit(self._demo.image, (0, 0))

    def build(self) -> Widget:
        services, look = self.services, self.services.look
        tall = services.height >= _TALL
        logo = Picture("logo", *((644, 98) if tall and not look.compact else (400, 61)), says="Minewise")
        motto = Text(tr("The Minesweeper that teaches"), size=look.size("bar"), ink="muted", align="centre")
        title = Column(logo, Centred(_Plate(motto, pad=6)) if tall or self._newcomer else None, gap=4)
        if services.width > 1.5 * services.height and look.compact:
            left = Centred(Column(title, self._lead()), width=480, grow=1)
            right = Centred(Column(self._ways(), self._footer()), width=480, grow=1)
            body: Widget = Row(left, right, gap=16)
        else:
            parts = Column(title, self._lead(), self._ways(), self._footer(), gap=look.margin)
            body = Centred(parts, width=round(look.grown(760) / look.text_scale))
        return Sized(Scroll(body), pad=look.margin)

    @property
    def _newcomer(self) -> bool:
        begun, step = self._outlook and self._outlook.begun, self._offer and self._offer.step
        return not (self.services.settings.welcomed or self._saved or begun or (step and step.first))

    def _lead(self) -> Widget:
        look, outlook = self.services.look, self._outlook
        rank = rank_tile(look, outlook, self._show_ladder)
        offers = self._welcome() if self._newcomer else (self._continue(), self._next())
        return Column(GridBox(*offers, least=300, gap=look.gap), rank, gap=look.gap)

    def _welcome(self) -> tuple[Child, Child]:
        tile = partial(Tile, self.services.look)
        learn, place = partial(self._go, LessonRoute()), partial(self._go, LessonRoute(placing=True))
        return (
            tile(
                tr("Learn to play"),
                learn,
                key="welcome:learn",
                icon="lessons",
                number=2,
                style="primary",
                detail=tr("A two-minute lesson"),
            ),
            tile(
                tr("I already play"),
                place,
                key="welcome:place",
                icon="next",
                number=1,
                style="plain",
                detail=tr("Take a test, and skip what you know"),
            ),
        )

    def _continue(self) -> Child:
        if not ((saved := self._saved) and saved.board):
            return None
        name = (
            tr("Daily {day}", day=saved.daily.isoformat()) if saved.daily else level_label(saved.board.level)
        )
        left = tr_n("{n} mine left", "{n} mines left", saved.game.mines_left)
        return Tile(
            self.services.look,
            tr("Continue"),
            partial(self._go, PlayRoute()),
            key="continue",
            icon="play",
            number=2,
            style="primary",
            detail=f"{name} · {left}",
        )

    def _next(self) -> Widget:
        step = self._offer.step if self._offer else None
        return Tile(
            self.services.look,
            tr("Next: {step}", step=step.title) if step else tr("Next"),
            lambda: self._offer_next().take(),
            key="next",
            icon="next",
            number=1,
            style="plain" if self._saved else "primary",
            detail=step.why if step else "…",
        )

    def _ways(self) -> Widget:
        look, outlook = self.services.look, self._outlook
        levels = tr("Any level") if look.compact else tr("Beginner to Expert, and more")
        play = Tile(
            look,
            tr("Play"),
            self._choose_game,
            key="play",
            icon="flag",
            number=3,
            detail=levels,
            style="plain",
        )
        play.grow = 1
        best = outlook and outlook.best_rush
        score = tr("Best: {points} points", points=best) if best else tr("Timed puzzles")
        rush = Tile(
            look, tr("Rush"), partial(self._go, RushRoute()), key="rush", icon="rush", number=4, detail=score
        )
        daily = daily_tile(look, outlook, partial(self._go, DailyRoute()))
        games = GridBox(Column(play, rush, gap=look.gap), daily, least=140, gap=look.gap)
        return Column(games, None if self._newcomer else self._places(), gap=look.gap)

    def _places(self) -> Widget:
        look, outlook, lessons = self.services.look, self._outlook, tr("New ideas, step by step")
        low = self.services.height < _TALL and not look.compact
        if outlook and outlook.lessons_done:
            lessons = tr("{done} of {total} done", done=outlook.lessons_done, total=outlook.lessons)

        def tile(key: str, label: str, icon: str, number: int, route: Route, detail: str) -> Tile:
            go, detail = partial(self._go, route), "" if look.compact or low else detail
            shape: ButtonShape = "beside" if low else "above"
            return Tile(look, label, go, key=key, icon=icon, number=number, shape=shape, detail=detail)

        return GridBox(
            tile("lessons", tr("Lessons"), "lessons", 2, CourseRoute(), lessons),
            tile("train", tr("Train"), "drills", 1, TrainRoute(), tr("Puzzles on what you know")),
            tile("records", tr("Records"), "records", 5, RecordsRoute(), tr("Times and medals")),
            least=64,
            gap=look.gap,
        )

    def _footer(self) -> Widget:
        players, size = self.services.players, self.services.look.size("button")
        name = players.current.short_name if players.several else tr("Players")
        ways = (
            ("editor", tr("Your own board"), "picture", EditorRoute()),
            ("players", name, "players", PlayersRoute()),
            ("options", tr("Options"), "options", OptionsRoute()),
        )
        buttons = (
            Button(label, partial(self._go, route), key=key, icon=icon, style="quiet", size=size)
            for key, label, icon, route in ways
        )
        return GridBox(*buttons, least=96, gap=self.services.look.gap)

    def _look_ahead(self) -> "Outlook":
        from minewise.scenes.menu.outlook import outlook_at

        self._looked_at = now = self.services.wall_clock()
        before, self._outlook = self._outlook, outlook_at(self.services, now)
        if before and before.week.keys() != self._outlook.week.keys():
            self._offer = None  # Next stays as it is while the menu is open, but not into a new day.
        if self._outlook != before:
            self.refresh()
        self._offer_next()
        return self._outlook

    def _offer_next(self) -> "Offer":
        from minewise.scenes.shared.next_button import Offer

        if not self._offer:
            self._offer = Offer(self.services, "menu")
            if not self._store.records.unreviewed():  # No other work that is under way can change Next.
                self._offer.settle()
            self._offer.watch(self._tell_next)
            self._tell_next()
        return self._offer

    def _tell_next(self) -> None:
        """Show Next's step, and say it if the button was read out before the step was known."""
        step, button = self._offer and self._offer.step, self.form.focus
        if step and button and button.key == "next" and button.spoken().endswith("…"):
            self.services.say(step.sentence)
        self.refresh()

    def _choose_game(self) -> None:
        from minewise.scenes.menu.play_dialog import PlayDialog

        self.open_dialog(PlayDialog(self._play, self._go))

    def _show_ladder(self) -> None:
        from minewise.scenes.menu.ladder_dialog import LadderDialog

        self.open_dialog(LadderDialog((self._outlook or self._look_ahead()).ladder, self._play))

    def _play(self, level: Level, logic: str = "") -> None:
        self.close_dialog()
        self._go(PlayRoute(new_board(level, self.services.settings, logic)))
