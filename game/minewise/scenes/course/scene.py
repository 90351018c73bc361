"""Every lesson with its stars, chapter by chapter, and what to do next. Nothing is locked."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.lessons import catalogue, stars
from minewise.coach.lessons.catalogue import Listing
from minewise.scenes.course.tiles import LessonTile, draw_glimpse, glimpse
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.storage.journal import stamp_of
from minewise.ui import text
from minewise.ui.look import BODY, HEADING, SMALL, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.widgets import (
    Button,
    Canvas,
    Card,
    Centred,
    Column,
    Grid,
    Picture,
    Row,
    Sized,
    Space,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child

_LOOK_AT_FOLDER_SECONDS = 1.0
_STOP = 40  # The size of a chapter's stop on the line.


class CourseScene(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._course = list(catalogue.shipped())
        self._own: list[Listing] = []
        self._stamps: object = None
        self._reading: Task | None = None
        self._since_look = 0.0
        self.refresh(focus="start")

    def title(self) -> str:
        return tr("Lessons")

    def resume(self) -> None:
        self._look_at_folder()

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look >= _LOOK_AT_FOLDER_SECONDS:
            self._look_at_folder()

    def build(self) -> Widget:
        events = self.services.progress.events(stars.EVENT)
        best, following = stars.best_stars(events), stars.next_up([*self._course, *self._own], events)
        chapters = _by_chapter(self._course) + _by_chapter(self._own)
        stops = [
            self._chapter(number, name, listings, best, following, last=number == len(chapters))
            for number, (name, listings) in enumerate(chapters, 1)
        ]
        advice = tr(
            "To add a lesson, drop its file on this window or put it in {folder}.",
            folder=self.services.lesson_folder,
        )
        body = Column(
            self._up_next(following, best), Space(24), *stops, Text(advice, size=SMALL, ink="muted"), gap=0
        )
        return self.page(self.header(tr("Lessons"), _star_total(self._course, best, BODY)), body, width=1080)

    def _look_at_folder(self) -> None:
        self._since_look = 0.0
        stamps = [(path, stamp_of(path)) for path in catalogue.lesson_files(self.services.lesson_folder)]
        if stamps != self._stamps:
            self._stamps = stamps
            if self._reading:
                self._reading.cancel()
            self._reading = self.start(self._read_own_job())

    def _read_own_job(self) -> Job[None]:
        listings = []
        for listing in catalogue.own(self.services.lesson_folder):
            listings.append(listing)
            yield
        self._own = listings
        self.refresh()

    def _take(self, listing: Listing) -> None:
        self.services.routes.go(LessonRoute(listing.path))

    def _up_next(self, listing: Listing | None, best: Mapping[str, int]) -> Widget:
        if not (listing and listing.lesson):
            done = Text(
                tr("Three stars on every lesson. You are ready for Expert!"), size=HEADING, bold=True, grow=1
            )
            return Card(Row(Picture("trophy", 64), done, gap=16), edge="accent")
        lesson, wide = listing.lesson, self.services.width >= 600 * self.services.look.text_scale
        again = listing.key in best
        label = tr("Take it again") if again else tr("Start")
        start = Button(
            label, partial(self._take, listing), key="start", icon="play", style="primary", size=19
        )
        words = Column(
            Text(tr("Go for three stars") if again else tr("Up next"), size=SMALL, bold=True, ink="accent"),
            Text(listing.title, size=HEADING + 3 * wide, bold=True),
            Text(str(lesson.summary), size=BODY - 1, ink="muted") if lesson.summary else None,
            gap=0,
            grow=1,
        )
        if not wide:
            return Card(words, start, edge="accent", pad=12)
        picture = Canvas(partial(draw_glimpse, rows=glimpse(lesson)), 102, width=166)
        return Card(Row(picture, Centred(words, width=2000, grow=1), Centred(start), gap=24), edge="accent")

    def _chapter(
        self,
        number: int,
        name: str,
        listings: Sequence[Listing],
        best: Mapping[str, int],
        following: Listing | None,
        *,
        last: bool,
    ) -> Widget:
        done = all(listing.key in best for listing in listings)
        stop = Canvas(partial(_draw_stop, number=number, done=done, onward=not last), _STOP, width=_STOP)
        title = Text(name, size=HEADING, bold=True, grow=1)
        tiles = Grid(
            *(
                LessonTile(
                    listing, best.get(listing.key, 0), listing is following, partial(self._take, listing)
                )
                for listing in listings
            ),
            least=128 if self.services.look.compact else 152,
            gap=self.margin // 2 + 4,
            fill=False,
        )
        total = _star_total(listings, best, SMALL)
        if self.services.width < 600:
            return Column(Row(Centred(stop), title, total), tiles, Space(16))
        heading = Sized(Row(title, total), height=round(_STOP * self.services.look.text_scale))
        return Row(stop, Column(heading, tiles, Space(16), grow=1), gap=16)


def _by_chapter(listings: Sequence[Listing]) -> list[tuple[str, list[Listing]]]:
    chapters: dict[str, list[Listing]] = {}
    for listing in listings:
        name = str(listing.lesson.chapter) if listing.lesson else ""
        chapters.setdefault(name or tr("Your lessons"), []).append(listing)
    return list(chapters.items())


def _star_total(listings: Sequence[Listing], best: Mapping[str, int], size: int) -> Child:
    earned = sum(best.get(listing.key, 0) for listing in listings)
    most = stars.MAX_STARS * sum(listing.lesson is not None for listing in listings)
    if not most:
        return None
    return Row(
        Picture("star", size + 8, says=tr("Stars")), Text(f"{earned}/{most}", size=size, bold=True), gap=4
    )


def _draw_stop(
    surface: pygame.Surface, rect: pygame.Rect, look: Look, *, number: int, done: bool, onward: bool
) -> None:
    """A numbered stop, and the line from it to the next chapter."""
    theme, disc = look.theme, pygame.Rect(rect.topleft, (rect.w, rect.w))
    if onward:
        line = pygame.Rect(0, disc.centery, look.px(6), rect.bottom - disc.centery)
        line.centerx = disc.centerx
        surface.fill(theme.good if done else theme.edge, line.clip(surface.get_clip()))
    colours = theme.keys["plain"]
    rounded_box(surface, theme.good if done else colours.face, disc, disc.w // 2)
    if done:
        blit_centred(surface, sprite("icons/check", look.px(24), tint=theme.panel), disc.center)
    else:
        blit_centred(surface, text.label(str(number), look.px(20), colours.label, True), disc.center)
