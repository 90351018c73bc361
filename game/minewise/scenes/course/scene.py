"""The course map: Next, each chapter's trail, and the lessons that were added. Nothing is locked."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

import pygame

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.career.own_lessons import remove_lesson
from minewise.coach.events import MAX_STARS, CourseChosen
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import Standing, standing_of
from minewise.coach.lessons.catalogue import Listing, listing_of
from minewise.coach.outline import CHAPTERS, FEATURES, Chapter, Stop
from minewise.scenes.course.shelf import Shelf
from minewise.scenes.course.trail import StopButton, StopState, Trail, spoken_state
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.next_button import Offer
from minewise.scenes.shared.report_button import report_button
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.ui import text
from minewise.ui.look import BODY, HEADING, SMALL, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.widgets import (
    Button,
    Canvas,
    Card,
    Centred,
    Column,
    GridBox,
    Picture,
    Row,
    Scroll,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child

_LOOK_AT_FOLDER_SECONDS = 1.0
_NUMBER = 44  # A chapter's numbered disc is this wide.


class _Extra(Button):
    def __init__(self, listing: Listing, stars: int, take: partial[None]) -> None:
        icon = "check" if stars else "plus"
        super().__init__(
            listing.title, take, key=f"lesson:{listing.key}", icon=icon, style="quiet", size=SMALL
        )
        self._stars = stars

    def spoken(self) -> str:
        return f"{self.label}, {spoken_state(self._stars, 'ahead')}"


class CourseScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shelf = Shelf(services.lesson_folder)
        self._reading: Task | None = None
        self._since_look = 0.0
        self._offer = Offer(services, "menu")
        self._arriving = True
        self._here: tuple[Widget, Widget] | None = None  # These are the current chapter and stop.
        self.refresh(focus="start")

    def title(self) -> str:
        return tr("Lessons")

    def resume(self) -> None:
        self._offer = Offer(self.services, "menu")
        self._offer.settle()
        self._look_at_folder()

    def update(self, seconds: float) -> None:
        if self._arriving and not (self._reading and self._reading.running):  # Added lessons take room.
            self._arriving = False
            self._show_current_stop()
        self._since_look += seconds
        if self._since_look >= _LOOK_AT_FOLDER_SECONDS:
            self._look_at_folder()

    def build(self) -> Widget:
        services = self.services
        standing = standing_of(services.progress)
        body = Column(
            self._shelf.card(standing.stars, self._take, self._ask_to_remove, self.margin),
            *(self._chapter(chapter, standing) for chapter in CHAPTERS),
            self._foot(standing),
            gap=services.look.gap + 4,
        )
        stops = (stop for chapter in CHAPTERS for stop in chapter.stops)
        header = self.header(tr("Lessons"), _star_total(stops, standing.stars, BODY))
        return self.page(header, body, self._offer.button(self.refresh, key="start"), width=1080)

    def _show_current_stop(self) -> None:
        """Scroll to the current chapter, unless Next is one of the added lessons at the top."""
        step, scroll = self._offer.step, self.form.find("page")
        if self._here and isinstance(scroll, Scroll) and not (step and step.lesson.startswith("own/")):
            chapter, stop = self._here
            scroll.scroll_to(scroll.offset + chapter.rect.top - scroll.rect.top)
            scroll.bring_in(stop.rect)
            self.refresh()

    def _look_at_folder(self) -> None:
        self._since_look = 0.0
        if not (self._reading and self._reading.running):
            self._reading = self.start(
                self._shelf.read_job(), lambda changed: self.refresh() if changed else None
            )

    def _take(self, listing: Listing) -> None:
        self.services.routes.go(LessonRoute(listing.path))

    def _add(self, path: Path) -> None:
        self.services.routes.go(LessonRoute(path, dropped=True))

    def _ask_to_remove(self, listing: Listing) -> None:
        question, note = (
            tr("Remove {title}?", title=listing.title),
            tr("Its stars are kept, should you add it again."),
        )
        self.open_dialog(Confirm(question, note, tr("Remove"), partial(self._remove, listing), danger=True))

    def _remove(self, listing: Listing) -> None:
        try:
            remove_lesson(self.services.players.disk, listing.path)
        except InputError as error:
            self.services.notice(str(error))
            return
        self.services.host.stored()
        self.services.notice(tr("{title} was removed.", title=listing.title))
        self._look_at_folder()

    def _chapter(self, chapter: Chapter, standing: Standing) -> Widget:
        on_path = [stop for stop in chapter.stops if stop.kind != "extra"]
        following, begun = learner_of(self.services.progress).next_stop, self.services.ongoing.keys("lesson:")

        def button(stop: Stop) -> StopButton:
            listing, stars = listing_of(stop.id), standing.stars.get(stop.id, 0)
            state: StopState = "finished" if stars else "credited" if stop.id in standing.done else "ahead"
            if stop == following or (state == "ahead" and f"lesson:{stop.id}" in begun):
                state = "next" if stop == following else "begun"
            return StopButton(stop, listing, stars, state, partial(self._take, listing))

        def extra(listing: Listing) -> Button:
            return _Extra(listing, standing.stars.get(listing.key, 0), partial(self._take, listing))

        done, here = all(stop.id in standing.done for stop in on_path), following in on_path
        number = Canvas(
            partial(_draw_number, number=on_path[0].chapter, done=done, here=here), _NUMBER, width=_NUMBER
        )
        name = Column(
            Text(tr(chapter.title), size=HEADING, bold=True),
            Text(tr(chapter.aim), size=SMALL, ink="muted"),
            gap=0,
            grow=1,
        )
        extras = [extra(listing_of(stop.id)) for stop in chapter.stops if stop.kind == "extra"]
        buttons = {stop: button(stop) for stop in on_path}
        card = Card(
            Row(Centred(number), name, _star_total(chapter.stops, standing.stars, SMALL), gap=12),
            Trail(list(buttons.values())),
            self._placing() if here and not standing.placed else None,
            Text(tr("Optional extras"), size=SMALL, bold=True, ink="muted") if extras else None,
            GridBox(*extras, least=200) if extras else None,
            pad=self.margin + 4,
            edge="accent" if here else None,
        )
        if following in buttons:
            self._here = card, buttons[following]
        return card

    def _placing(self) -> Widget:
        return Button(
            tr("I already play"),
            partial(self.services.routes.go, LessonRoute(placing=True)),
            key="placing",
            icon="records",
            detail=tr("A few minutes of tests find your place."),
            style="quiet",
        )

    def _foot(self, standing: Standing) -> Widget:
        services = self.services
        pick = partial(pick_file, self, tr("Add a lesson"), self._add, (".toml", ".txt"))
        everything = None
        if standing.following and standing.features != FEATURES:
            show = partial(CourseChosen(following=False).add_to, services.progress)
            everything = Button(
                tr("Show every control now"), show, key="everything", icon="options", style="quiet"
            )
        add = Button(tr("Add a lesson"), pick, key="add", icon="open", style="quiet")
        return GridBox(add, report_button(self), everything, least=240)


def _star_total(stops: Iterable[Stop], best: Mapping[str, int], size: int) -> Child:
    earned = [best.get(stop.id, 0) for stop in stops]
    figure = Text(f"{sum(earned)}/{MAX_STARS * len(earned)}", size=size, bold=True)
    return Row(Picture("star", size + 8, says=tr("Stars")), figure, gap=4)


def _draw_number(
    surface: pygame.Surface, rect: pygame.Rect, look: Look, *, number: int, done: bool, here: bool
) -> None:
    theme, colours = look.theme, look.theme.keys["primary" if here else "plain"]
    rounded_box(surface, theme.good if done else colours.face, rect, look.px(12))
    if done:
        blit_centred(surface, sprite("icons/check", look.px(26), tint=theme.panel), rect.center)
    else:
        blit_centred(surface, text.label(str(number), look.px(22), colours.label, True), rect.center)
