"""The file behind the lesson on screen: finding it, noticing a save, and adding it to the device's own."""

from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.career.own_lessons import add_lessons_job
from minewise.coach import outline
from minewise.coach.events import CourseChosen
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons import catalogue
from minewise.coach.lessons.catalogue import Listing
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.placing import for_placing
from minewise.scenes.shared.services import Services
from minewise.session.controller import Keeper
from minewise.skills import lesson_of
from minewise.storage.journal import stamp_of


class Source:
    def __init__(
        self, services: Services, name: str | Path | None, pattern: str | None, placing: bool
    ) -> None:
        """With no name and no pattern, open the next lesson to take, or the next `placing` test."""
        self._services = services
        standing = standing_of(services.progress)
        stop = learner_of(services.progress).next_stop if standing.done else None
        usual = (stop or outline.PATH[0]).id
        if placing and not standing.placing:
            CourseChosen(following=False, placing=standing.first_placing_test).add_to(services.progress)
        if placing:
            usual = standing.placing or standing.first_placing_test
        name = name or (lesson_of(pattern) if pattern else usual)
        try:
            self.listing = catalogue.find(name, services.lesson_folder)
        except InputError as error:
            self.listing = Listing(Path(name), None, str(error))
        self.placing = placing or self.listing.key == standing.placing
        if self.placing:
            self.listing = for_placing(self.listing)
        self.trusted = self.listing.shipped  # The tests prove shipped lessons, so those open with no check.
        self._stamp = stamp_of(self.listing.path)

    @property
    def is_file(self) -> bool:
        return bool(self.listing.path.suffix)

    def context(self, keeper: Keeper) -> LessonContext:
        """Build the lesson's context, whose replies may use the skills met and the lesson's own."""
        lesson, key = self.listing.lesson, self.listing.key
        taught = outline.taught_by(key) if key in outline.STOPS else None
        known = learner_of(self._services.progress).met | (taught or set(lesson.patterns if lesson else ()))
        return LessonContext(known, taught, clock=self._services.clock, keeper=keeper)

    def reload(self) -> bool:
        """Read the file again if it has changed, and return whether it had."""
        stamp = stamp_of(self.listing.path)
        # Some editors remove a file for a moment as they save it.
        if stamp is None or stamp == self._stamp:
            return False
        self._stamp, self.trusted = stamp, False
        self.listing = catalogue.read_listing(self.listing.path)
        return True

    def add_job(self) -> Job[None]:
        """Copy the file to the device's own lessons, in place of one with the same id."""
        services, path = self._services, self.listing.path
        if self.listing.shipped or path.resolve().parent == services.lesson_folder.resolve():
            return
        try:
            file = f"{path.name.split('.')[0] or 'lesson'}.toml", read_bytes(path, MAX_TOML_BYTES)
            added = yield from add_lessons_job(services.players.disk, [file])
        except InputError as error:
            services.notice(tr("It could not be added to your lessons ({cause}).", cause=error))
            return
        services.host.stored()
        if added.new or added.replaced:
            services.notice(
                tr("Added to your lessons.") if added.new else tr("It replaces the earlier version.")
            )
