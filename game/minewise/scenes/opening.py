"""Reading whatever is dropped on the window or pasted, and sending it to the scene that shows it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pygame

from minewise.base.errors import InputError
from minewise.base.files import first_bytes, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.lessons.catalogue import named_like_a_lesson
from minewise.engine.grid import Setup
from minewise.scenes.shared.dialogs import face_page
from minewise.scenes.shared.routes import (
    EditorRoute,
    ImportingRoute,
    LessonRoute,
    PracticeRoute,
    ReviewRoute,
    Route,
)
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.screenshot.files import MAX_PICTURE_BYTES, decode_picture, looks_like_picture
from minewise.session.draft import Draft
from minewise.storage import formats
from minewise.storage.transfer.archive import Archive, looks_like_export
from minewise.storage.transfer.parcel import looks_like_data
from minewise.ui.widgets import Button, Text, Widget


class Destination(NamedTuple):
    route: Route
    notes: tuple[str, ...] = ()  # The notes say how the file was read, where there was a choice.

    def refusal(self, services: Services) -> str:
        """Return why a replay may not be opened, if it would show the mines of a game that counts."""
        route = self.route
        if isinstance(route, ReviewRoute) and services.gives_away(Setup(route.replay.layout, ()), None):
            return tr(
                "That is a replay of your game under way, or of today's Daily. Watch it once that has ended."
            )
        return ""


def typed_destination(argument: str) -> Destination:
    """Find the destination for a file's name or a code from the command line. Raises InputError."""
    path = Path(argument)
    if looks_like_export(path):
        Archive(path).close()
    if looks_like_data(path):
        return Destination(ImportingRoute(path))
    if looks_like_picture(first_bytes(path)):
        return _picture_at(path)
    return _destination_of(formats.read_file_or_code(argument))


def _destination_job(
    file: Path | None, text: str, picture: Callable[[], pygame.Surface] | None
) -> Job[Destination]:
    if picture:
        return Destination(EditorRoute(picture=picture()))
    if file is None:
        if not text.strip():
            raise InputError(
                tr("There is nothing to paste. Copy a screenshot, a share code or a board first.")
            )
        return _destination_of((yield from formats.read_text_job(text, tr("Pasted text"))))
    if looks_like_data(file):
        return Destination(ImportingRoute(file))
    if named_like_a_lesson(file):
        return Destination(LessonRoute(file, dropped=True))
    if looks_like_picture(first_bytes(file)):
        return _picture_at(file)
    return _destination_of((yield from formats.read_file_job(file)))


def _picture_at(path: Path) -> Destination:
    return Destination(EditorRoute(picture=decode_picture(read_bytes(path, MAX_PICTURE_BYTES), path)))


def _destination_of(found: formats.Imported) -> Destination:
    return Destination(_route_to(found), tuple(f"{found.name}: {note}" for note in found.notes))


def _route_to(found: formats.Imported) -> Route:
    if found.replay:
        return ReviewRoute(found.replay)
    if found.fair:
        return PracticeRoute(found.fair, start=found.opening, title=found.name)
    if found.layout:
        covered = ("." * len(found.layout[0]),) * len(found.layout)
        return PracticeRoute(setup=Setup(found.layout, covered), start=found.opening, title=found.name)
    return EditorRoute(Draft.of(found.position or (), found.mines))


class OpeningScene(Scene):
    def __init__(
        self,
        services: Services,
        file: Path | None = None,
        text: str = "",
        picture: Callable[[], pygame.Surface] | None = None,
    ) -> None:
        super().__init__(services)
        self._face, self._heading, self._words = "clock", tr("Opening…"), ""
        self._destination: Route | None = None
        self.start(_destination_job(file, text, picture), self._arrive, self._refused, (InputError,))

    def build(self) -> Widget:
        words = Text(self._words, align="centre") if self._words else None
        back = Button(tr("OK") if words else tr("Cancel"), self.back, key="back", style="primary")
        return face_page(self.services.look, self._face, self._heading, words, back)

    def _arrive(self, destination: Destination) -> None:
        if refusal := destination.refusal(self.services):
            self._refused(InputError(refusal))
            return
        self._destination = destination.route
        for note in destination.notes:
            self.services.notice(note)

    def update(self, seconds: float) -> None:
        # The swap waits until now, because on arrival Help might be lying over this scene.
        if self._destination:
            self.services.routes.swap(self._destination)

    def _refused(self, error: Exception) -> None:
        self._face, self._heading, self._words = "dead", tr("That cannot be opened"), str(error)
        self.read_out()
