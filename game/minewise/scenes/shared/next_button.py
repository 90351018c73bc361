"""Next on screen: one button that leads to what is most worth doing, and says why."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach import outline
from minewise.coach.events import EVIDENCE, LessonDone, Suggested
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons import catalogue
from minewise.coach.next import NextStep, is_following, is_unwanted, lesson_step, next_step
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.shared.routes import LessonRoute, PlayRoute, Route, TrainRoute
from minewise.scenes.shared.services import Services
from minewise.session.session import fresh_number
from minewise.storage.journal import stamp_of
from minewise.storage.progress import Progress
from minewise.ui.widgets import Button, Column, Widget

Where = Literal["menu", "game", "ending"]  # An "ending" is that of a lesson or a round.


class _Shown(NamedTuple):
    step: str
    where: Where
    activity: list[object]


_unanswered: WeakKeyDictionary[Progress, _Shown] = WeakKeyDictionary()


class Offer:
    """One showing of Next. It waits until the last game has been studied, and then never changes."""

    def __init__(self, services: Services, where: Where, *, after_test: bool = False) -> None:
        """With `after_test`, what the test has just shown comes before any lessons that are waiting."""
        self._waiting = () if after_test else _waiting(services)
        self._services, self._where, progress = services, where, services.progress
        self._step: NextStep | None = None
        self._watching = self._studied = False
        earlier = _unanswered.pop(progress, None)
        # Looking round the menus passes nothing over, but leaving an ending or playing something else does.
        if earlier and ({earlier.where, where} != {"menu"} or earlier.activity != _activity(progress)):
            Suggested(step=earlier.step, taken=False).add_to(progress)
        self.shown = where != "game" or not is_unwanted(progress)
        self.leads = where != "game" or is_following(progress)  # Next is then the yellow button.

    @property
    def step(self) -> NextStep | None:
        """The suggested step, or None while the last game is being studied or where Next is not shown."""
        ready = self._studied or not self._services.tasks.busy
        return self.settle() if ready and self.shown else self._step

    def take(self) -> None:
        services, step = self._services, self.settle()
        _unanswered.pop(services.progress, None)
        Suggested(step=step.key, taken=True).add_to(services.progress)
        (services.routes.go if self._where == "menu" else services.routes.swap)(_route(step))

    def button(self, refresh: Callable[[], object], key: str = "next") -> Widget:
        if not (step := self.step):
            return self.watch(refresh)
        look = self._services.look
        return Button(
            tr("Next: {step}", step=step.title),
            self.take,
            key=key,
            icon={"lesson": "lessons", "train": "drills", "game": "play"}[step.kind],
            detail=step.why,
            size=look.size("heading" if look.compact else "bar"),
            style="primary" if self.leads else "plain",
        )

    def watch(self, refresh: Callable[[], object]) -> Widget:
        """Have `refresh` called once there is a step. Returns a blank to stand in for the button."""

        def job() -> Job[None]:  # A task with no owner runs after those that are under way.
            yield
            self._studied = True
            refresh()

        if self.shown and not (self.step or self._watching):
            self._watching = True
            self._services.tasks.start(job())
        return Column()

    def settle(self) -> NextStep:
        """Choose the step now, unless it has been chosen."""
        if not self._step:
            services, progress = self._services, self._services.progress
            step = next_step(progress, services.wall_clock(), self._waiting, services.best_times())
            if step.rank and services.settings.learning_mode:
                step = replace(step, why=tr("Learning Mode is on, so games do not count towards a rank."))
            self._step, _unanswered[progress] = step, _Shown(step.key, self._where, _activity(progress))
        return self._step


def _activity(progress: Progress) -> list[object]:
    """A value that changes whenever the player finishes a game, a puzzle or a lesson."""
    return [event["id"] for kind in (*EVIDENCE, LessonDone) for event in progress.events(kind.kind)[-1:]]


def _waiting(services: Services) -> Iterator[NextStep]:
    """The lessons left half done, and then the added ones that have not been finished."""
    begun = [key.removeprefix("lesson:") for key in reversed(services.ongoing.keys("lesson:"))]
    half_done, finished = tr("Go on from where you left it."), standing_of(services.progress).stars
    for key in begun:
        listings = [catalogue.listing_of(key)] if key in outline.STOPS else _added(services)
        yield from (lesson_step(at, half_done, first=True) for at in listings if at.key == key)
    for listing in _added(services):
        if listing.key not in finished:
            why = tr("Your teacher gave you this lesson.") if listing.handed_out else ""
            yield lesson_step(listing, why or tr("It was added to your lessons."), first=True)


def _added(services: Services) -> Iterator[catalogue.Listing]:
    listings = (_read(path, stamp_of(path)) for path in catalogue.own_files(services.lesson_folder))
    return (listing for listing in listings if listing.lesson)


@lru_cache(256)
def _read(path: Path, stamp: object) -> catalogue.Listing:
    """Read a lesson. The stamp is part of the cache's key, so a file that is saved again is read again."""
    return catalogue.read_listing(path)


def _route(step: NextStep) -> Route:
    if rank := step.rank:
        return PlayRoute(NumberedBoard.of_logic(LEVELS[rank.level], fresh_number(), rank.logic))
    return LessonRoute(step.path) if step.path else TrainRoute(start=True, timed=step.topic)
