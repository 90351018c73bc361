"""Where a player stands in the course, folded from progress events so that devices merge."""

from collections.abc import Sequence
from functools import cached_property

from minewise.coach import outline
from minewise.coach.events import Event, Events, order_of
from minewise.coach.learner import stars
from minewise.coach.learner.tries import GAME
from minewise.coach.outline import FEATURES, PATH, PLACING, STOPS, Feature, Stop

TEST_EVENT = "test"  # With "lesson", "passed", and on a fail the lesson to "revisit".
COURSE_EVENT = "course"  # With "following": whether controls wait until they are taught.

GAMES_AWAY = 10  # Whoever plays so many games between two lessons has left the course.


class Standing:
    def __init__(
        self, lessons: Sequence[Event], tests: Sequence[Event] = (), course: Sequence[Event] = ()
    ) -> None:
        self._lessons = [event for event in lessons if stars.best_stars([event])]
        self._tests = [event for event in tests if isinstance(event.get("lesson"), str)]
        self.stars = stars.best_stars(self._lessons)
        self.passed = {event["lesson"] for event in self._tests if event.get("passed") is True}
        self.following = course[-1].get("following") is True if course else None

    @classmethod
    def of(cls, progress: Events) -> "Standing":
        return cls(*map(progress.events, (stars.EVENT, TEST_EVENT, COURSE_EVENT)))

    @cached_property
    def done(self) -> set[str]:
        """The lessons that were finished, or that a test has credited."""
        credited = (stop for test in self.passed & STOPS.keys() for stop in outline.credited_by(test))
        return {*self.stars, *(stop.id for stop in credited)}

    @property
    def known(self) -> frozenset[str]:
        return outline.skills_of(stop for stop in STOPS.values() if stop.id in self.done)

    @property
    def features(self) -> frozenset[Feature]:
        """All that the path unlocks up to the furthest stop reached: jumping ahead hides nothing."""
        reached = [stop.id for stop in STOPS.values() if stop.id in self.done]
        return frozenset(name for at in reached for stop in outline.up_to(at) for name in stop.unlocks)

    @property
    def revisit(self) -> str | None:
        """The lesson that the last failed test named, until it is taken again."""
        if not self._tests or (test := self._tests[-1]).get("passed") is True:
            return None
        lesson = test.get("revisit")
        if not isinstance(lesson, str) or lesson not in STOPS or lesson not in self.done:
            return None
        since = (event for event in self._lessons if order_of(event) > order_of(test))
        return None if any(event["lesson"] == lesson for event in since) else lesson

    @property
    def next_stop(self) -> Stop | None:
        """None once the path is done."""
        if lesson := self.revisit:
            return STOPS[lesson]
        return next((stop for stop in PATH if stop.id not in self.done), None)

    @property
    def placed(self) -> bool:
        """There is no higher place for "I already play" to find."""
        return PLACING[-1] in self.done

    @property
    def first_placing_test(self) -> str:
        """It starts above the easiest, which is kept for whoever fails there."""
        return next((test for test in PLACING[1:] if test not in self.done), PLACING[-1])

    def placing_after(self, test: str, passed: bool) -> str | None:
        """The next test of "I already play", or None once the player's place is found."""
        if passed:
            return None if test == PLACING[0] or self.placed else self.first_placing_test
        return PLACING[0] if test == PLACING[1] and PLACING[0] not in self.done else None

    def strayed(self, games: Sequence[Event]) -> bool:
        kinds = sorted([(order_of(game), 1) for game in games] + [(order_of(at), 0) for at in self._lessons])
        return "1" * GAMES_AWAY in "".join(str(is_game) for _, is_game in kinds)


def is_newcomer(progress: Events) -> bool:
    return not any(map(progress.events, (stars.EVENT, TEST_EVENT, COURSE_EVENT, GAME)))


def features_shown(progress: Events) -> frozenset[Feature]:
    """The controls and figures to show: those taught so far, or all for one who skips the course."""
    standing = Standing.of(progress)
    if not standing.following or standing.features == FEATURES:
        return FEATURES
    return FEATURES if standing.strayed(progress.events(GAME)) else standing.features


def features_in(lesson: str, progress: Events) -> frozenset[Feature]:
    """Those of a lesson's own screen, which has what it is about to teach as well."""
    if lesson not in STOPS:
        return FEATURES
    own = frozenset(name for stop in outline.up_to(lesson) for name in stop.unlocks)
    return own if lesson == PATH[0].id and is_newcomer(progress) else own | features_shown(progress)
