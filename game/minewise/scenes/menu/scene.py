"""The menu."""

from collections.abc import Callable
from datetime import date
from functools import partial

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.levels import Level
from minewise.scenes.menu.demo import Demo
from minewise.scenes.shared.boards import (
    cost_of_leaving,
    leave_game,
    level_buttons,
    level_label,
    logic_choice,
    new_board,
)
from minewise.scenes.shared.routes import (
    CourseRoute,
    CustomRoute,
    HelpRoute,
    LessonRoute,
    OptionsRoute,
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
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, Centred, Column, Grid, Picture, Row, Scroll, Sized, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.buttons import Shape

_DEMO_PACE = 1.0  # Seconds between the moves of the board behind the menu.


class MenuScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store = store
        self._saved: Session | None = None
        self._due = self._streak = 0
        self._counted = False
        self._demo: Demo | None = None
        self._demo_wait = 0.0

    def title(self) -> str:
        # A screen reader reads a window's title, so a blind player hears this before anything else.
        first_time = not (
            self.services.settings.welcomed
            or self.services.settings.speech
            or self.services.host.has_own_speech
        )
        return tr("F2 turns speech on") if first_time else ""

    def resume(self) -> None:
        self._saved, self._counted = self._store.game_to_continue(), False
        if self.form.attention.focus.startswith(("level:", "welcome:")):
            self.refresh(focus="continue")
        if self.form.attention.focus == "welcome:learn" and self.services.settings.welcomed:
            self.refresh(focus="lessons")

    def back(self) -> None:
        """Esc leads here from everywhere, so one press too many must not close the game."""
        self.refresh(focus="quit")
        self.services.say(tr("Quit") if self.services.host.can_quit else "")

    def update(self, seconds: float) -> None:
        if self._demo and not self._counted and not self.services.tasks.busy:
            self._counted = True
            self.start(self._count_job())
        self._demo_wait += seconds
        if self._demo and self._demo_wait > _DEMO_PACE and self.services.look.motion and not self.dialog:
            self._demo_wait = 0.0
            self.stale += self._demo.play()

    def draw_backdrop(self, surface: pygame.Surface) -> None:
        services = self.services
        if not self._demo or (self._demo.pixels, self._demo.look) != (services.pixels, services.look):
            self._demo = Demo(services.pixels, services.look)
        surface.blit(self._demo.image, (0, 0))

    def build(self) -> Widget:
        services, small = self.services, self.services.look.compact
        logo = Picture("logo", 400 if small else 736, 61 if small else 112, says="Minewise")
        motto = Text(tr("The Minesweeper that teaches"), size=19, ink="muted", align="centre")
        wide = not (small or services.portrait) and services.width >= services.look.grown(760)
        gap = 8 if small and not services.portrait else 16
        title = Column(logo, None if small else motto, gap=4)
        body = Column(title, self._lead(), self._ways(wide), self._footer(), gap=gap)
        return Sized(Scroll(Centred(body, width=920 if wide else 560)), pad=self.margin)

    def _lead(self) -> Child:
        """The one thing most likely wanted."""
        saved = self._saved
        if saved and saved.board:
            game = saved.game
            left = tr_n("{n} mine left", "{n} mines left", game.mines_left)
            detail = f"{tr('Daily') if saved.daily else level_label(saved.board.level)} · {left}"
            go_on = Button(
                tr("Continue"),
                partial(self._go, PlayRoute()),
                key="continue",
                icon="play",
                style="primary",
                detail=detail,
                size=19,
            )
            return Centred(go_on, width=560)
        if self.services.settings.welcomed:
            return None
        learn = Button(
            tr("Learn to play"),
            partial(self._go, LessonRoute()),
            key="welcome:learn",
            icon="lessons",
            style="primary",
            detail=tr("A two-minute lesson"),
        )
        beginner = partial(self._play, Level.parse("beginner"))
        play = Button(
            tr("Just play"), beginner, key="welcome:play", icon="play", detail=tr("A Beginner board")
        )
        return Centred(Grid(learn, play, least=150), width=560)

    def _ways(self, wide: bool) -> Widget:
        """To play and to learn: two cards, or in a small window the same buttons without them."""
        small = self.services.look.compact
        days = tr_n("{n} day", "{n} days", self._streak) if self._streak else ""
        due = tr("{n} due", n=self._due) if self._due else ""
        custom = partial(self._go, CustomRoute(cost=cost_of_leaving(self._saved)))
        modes = (
            self._tile("custom", tr("Custom"), "options", custom),
            self._tile("daily", tr("Daily"), "daily", self._daily, badge=days),
            self._tile("rush", tr("Rush"), "rush", partial(self._go, RushRoute())),
        )
        training = (
            self._tile("practice", tr("Practice"), "practice", partial(self._go, CustomRoute(practice=True))),
            self._tile("train", tr("Train"), "drills", partial(self._go, TrainRoute()), badge=due),
        )
        short = small and not self.services.portrait
        about = "" if short else tr("From your first square to Expert")
        course, show = partial(self._go, CourseRoute()), partial(self._go, RecordsRoute())
        lessons = Button(tr("Lessons"), course, key="lessons", icon="lessons", detail=about, size=16)
        records = Button(tr("Records"), show, key="records", icon="records", style="quiet", size=15, grow=1)
        boards = level_buttons(self._play), logic_choice(self)
        if short:
            return Column(*boards, Grid(*modes, records, lessons, *training, least=120))
        play, tiles = (*boards, Grid(*modes, least=88)), Grid(*training, least=88)
        learn = (lessons, records, tiles) if wide else (lessons, tiles, records)
        if small:
            return Column(Column(*play), Column(*learn), gap=16)
        cards = (
            Card(Text(heading.upper(), size=SMALL, bold=True, ink="accent"), *buttons, grow=int(wide))
            for heading, buttons in ((tr("Play"), play), (tr("Learn"), learn))
        )
        return Row(*cards, gap=16) if wide else Column(*cards, gap=16)

    def _footer(self) -> Widget:
        def link(key: str, label: str, action: Callable[[], object]) -> Button:
            return Button(label, action, key=key, icon=key, style="quiet", size=15)

        leave = link("quit", tr("Quit"), self.services.routes.back) if self.services.host.can_quit else None
        options = link("options", tr("Options"), partial(self._go, OptionsRoute()))
        helping = link("help", tr("Help"), partial(self._go, HelpRoute()))
        return Centred(Grid(options, helping, leave, least=96), width=560)

    def _tile(self, key: str, label: str, icon: str, action: Callable[[], object], badge: str = "") -> Button:
        shape: Shape = "beside" if self.services.look.compact else "above"
        return Button(label, action, key=key, icon=icon, shape=shape, style="quiet", badge=badge, size=15)

    def _go(self, route: Route) -> None:
        if isinstance(route, PlayRoute | LessonRoute | CourseRoute):
            self.services.change(welcomed=True)
        self.services.routes.go(route)

    def _play(self, level: Level) -> None:
        start = partial(self._go, PlayRoute(new_board(level, self.services.settings)))
        leave_game(self, cost_of_leaving(self._saved), start)

    def _daily(self) -> None:
        saved, today = self._saved, self._today()
        cost = cost_of_leaving(saved) if saved and saved.daily != today else ""
        leave_game(self, cost, partial(self._go, PlayRoute(daily=today)))

    def _today(self) -> date:
        return date.fromtimestamp(self.services.wall_clock())

    def _count_job(self) -> Job[None]:
        """It starts once the menu has been drawn, so that a long history never delays the menu."""
        yield
        from minewise.coach.training.daily import streak
        from minewise.coach.training.deck import due_count

        progress = self.services.progress
        counts = due_count(progress, self.services.wall_clock()), streak(progress, self._today())
        if counts != (self._due, self._streak):
            self._due, self._streak = counts
            self.refresh()
