"""The lessons that a teacher gave or the player added, a page at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby
from pathlib import Path

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.events import MAX_STARS
from minewise.coach.lessons import catalogue
from minewise.coach.lessons.catalogue import Listing
from minewise.scenes.course.trail import spoken_state
from minewise.storage.journal import stamp_of
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Card, Centred, GridBox, Picture, Row, Text, Widget
from minewise.ui.widgets.base import Child

_PAGE = 12

Choose = Callable[[Listing], object]


class _LessonButton(Button):
    def __init__(self, listing: Listing, stars: int, take: Choose) -> None:
        lesson, detail = listing.lesson, tr("Needs fixing")
        if lesson:
            detail = str(lesson.summary)
        icon = "close" if not lesson else "records" if lesson.test else "lessons"
        super().__init__(
            listing.title,
            partial(take, listing),
            key=f"lesson:{listing.key}",
            icon=icon,
            detail=detail,
            style="quiet",
            grow=1,
        )
        self._state = spoken_state(stars, "ahead") if lesson else detail

    def spoken(self) -> str:
        return f"{self.label}, {self._state}"


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.listings: list[Listing] = []
        self._folder, self._page = folder, 0
        self._read: dict[tuple[Path, object], Listing] = {}

    def read_job(self) -> Job[bool]:
        """Read any lesson file that is new or was saved again, and return whether the list changed."""
        read: dict[tuple[Path, object], Listing] = {}
        for path in catalogue.own_files(self._folder):
            key = path, stamp_of(path)
            read[key] = self._read.get(key) or catalogue.read_listing(path)
            yield
        changed, self._read = list(read) != list(self._read), read
        by_key: dict[str, Listing] = {}
        for listing in read.values():
            by_key.setdefault(listing.key, listing)
        chapters = list(dict.fromkeys(map(_chapter, by_key.values())))
        order = {chapter: place for place, chapter in enumerate(chapters)}
        self.listings = sorted(by_key.values(), key=lambda listing: order[_chapter(listing)])
        return changed

    def card(self, stars: Mapping[str, int], take: Choose, remove: Choose, pad: int) -> Child:
        if not self.listings:
            return None
        pages = -(-len(self.listings) // _PAGE)
        self._page = min(self._page, pages - 1)
        parts: list[Child] = [self._pager(pages)]
        for chapter, listings in groupby(self.listings[self._page * _PAGE :][:_PAGE], _chapter):
            rows = (_row(listing, stars.get(listing.key, 0), take, remove) for listing in listings)
            parts += [Text(chapter, size=HEADING, bold=True), GridBox(*rows, least=400, fill=False)]
        return Card(*parts, pad=pad, edge="info")

    def _pager(self, pages: int) -> Child:
        def button(label: str, icon: str, by: int) -> Button:
            def turn() -> None:
                self._page = (self._page + by) % pages

            return Button(label, turn, key=f"own:{icon}", icon=icon, shape="icon", style="quiet")

        place = Text(f"{self._page + 1}/{pages}", size=SMALL, ink="muted", align="centre", grow=1)
        return (
            Row(button(tr("Previous page"), "left", -1), place, button(tr("Next page"), "right", 1))
            if pages > 1
            else None
        )


def _chapter(listing: Listing) -> str:
    named = str(listing.lesson.chapter) if listing.lesson else ""
    return named or (tr("From your teacher") if listing.handed_out else tr("Your lessons"))


def _row(listing: Listing, stars: int, take: Choose, remove: Choose) -> Widget:
    earned = Row(*(Picture("star" if n < stars else "star-empty", 18) for n in range(MAX_STARS)), gap=0)
    label = tr("Remove {title}", title=listing.title)
    trash = Button(
        label,
        partial(remove, listing),
        key=f"remove:{listing.key}",
        icon="trash",
        shape="icon",
        style="quiet",
    )
    return Row(
        _LessonButton(listing, stars, take),
        earned if listing.lesson else None,
        None if listing.handed_out else Centred(trash),
    )
