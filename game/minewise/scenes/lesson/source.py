"""The file behind the lesson on screen: finding it, noticing a save, and adding it to the player's own."""

from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, read_bytes
from minewise.base.i18n import tr
from minewise.coach.course.outline import lesson_for
from minewise.coach.lessons import catalogue, stars
from minewise.coach.lessons.catalogue import Listing
from minewise.scenes.shared.services import Services
from minewise.storage.disk import unused_name, write_atomically
from minewise.storage.journal import stamp_of


class Source:
    def __init__(self, services: Services, name: str | Path | None, pattern: str | None) -> None:
        """With no name and no pattern, it is the next lesson to take."""
        self._services, self._folder = services, services.lesson_folder
        self.listing = _find(services, name or (pattern and lesson_for(pattern)))
        self.trusted = self.listing.shipped  # The tests prove these, so they open with no check.
        self._stamp = stamp_of(self.listing.path)
        self._copy: Path | None = None

    def reload(self) -> bool:
        """Whether the file has changed."""
        stamp = stamp_of(self.listing.path)
        # Some editors remove a file for a moment as they save it.
        if stamp is None or stamp == self._stamp:
            return False
        self._stamp, self.trusted = stamp, False
        self.listing = catalogue.read_listing(self.listing.path)
        return True

    def add_to_folder(self) -> None:
        try:
            if self._copy_to_folder():
                self._services.notice(tr("Added to your lessons."))
            self._services.host.stored()
        except OSError as error:
            self._services.notice(
                tr("It could not be added to your lessons ({cause}).", cause=error.strerror)
            )

    def _copy_to_folder(self) -> bool:
        """Whether the lesson is new there. An earlier version is kept as a backup. Raises OSError."""
        path = self.listing.path
        if self.listing.shipped or path.resolve().parent == self._folder.resolve():
            return False
        try:
            content = read_bytes(path, MAX_TOML_BYTES)
        except InputError:  # It has gone since it was read.
            return False
        earlier = self._copy or next(
            (own.path for own in catalogue.own(self._folder) if own.key == self.listing.key), None
        )
        if earlier and not self._copy and (old := earlier.read_bytes()) != content:
            write_atomically(unused_name(earlier.with_suffix(".bak")), old)
        self._copy = earlier or unused_name(self._folder / f"{path.name.split('.')[0] or 'lesson'}.toml")
        write_atomically(self._copy, content)
        return earlier is None

    def following(self) -> Listing | None:
        lessons = catalogue.shipped() if self.listing.shipped else catalogue.own(self._folder)
        return catalogue.following(self.listing, lessons)


def _find(services: Services, name: str | Path | None) -> Listing:
    if not name:
        return stars.next_up(catalogue.shipped(), services.progress.events(stars.EVENT)) or next(
            catalogue.shipped()
        )
    try:
        return catalogue.find(name, services.lesson_folder)
    except InputError as error:
        return Listing(Path(name), None, str(error))
