"""Where a player stands in the course."""

from functools import cached_property
from itertools import groupby

from minewise.coach import outline
from minewise.coach.events import (
    EVIDENCE,
    MAX_STARS,
    BoardTried,
    CourseChosen,
    Events,
    GamePlayed,
    LessonDone,
    TestTaken,
    TipShown,
    in_order,
    remembered,
)
from minewise.coach.outline import FEATURES, PATH, PLACING, STOPS, Feature
from minewise.skills import SINGLES, lesson_of, taught_in

GAMES_AWAY = 10  # Whoever plays this many games between two lessons has left the course.
_FAULTS_FOR_TWO_STARS = 3
# Each of these stops follows a test, and asks only for a win at a level.
_WINS_ASKED = (
    ("beginner-games", "one-number-test", "beginner"),
    ("intermediate-games", "basics-test", "intermediate"),
)


def stars_for(faults: int) -> int:
    return MAX_STARS if faults == 0 else 2 if faults <= _FAULTS_FOR_TWO_STARS else 1


class Standing:
    def __init__(self, progress: Events) -> None:
        self.lessons = [event for event in LessonDone.all(progress) if 1 <= event.stars <= MAX_STARS]
        self._tests, self._progress = TestTaken.all(progress), progress
        self._choice = next(reversed(CourseChosen.all(progress)), None)
        self.following = self._choice.following if self._choice else None
        self.passed = {test.lesson for test in self._tests if test.passed}
        self.stars: dict[str, int] = {}
        # A lesson is done once it is finished or a test credits it. Each keeps the event that did so first.
        self.done: dict[str, LessonDone | TestTaken] = {}
        events: list[LessonDone | TestTaken] = in_order(self.lessons, self._tests)
        for event in events:
            if isinstance(event, LessonDone):
                self.stars[event.lesson] = max(event.stars, self.stars.get(event.lesson, 0))
                self.done.setdefault(event.lesson, event)
            elif event.passed and event.lesson in STOPS:
                self.done = (
                    dict.fromkeys((at.id for at in outline.credited_by(event.lesson)), event) | self.done
                )
        self.levels_won = {
            game.level for game in GamePlayed.all(progress) if game.outcome == "won" and not game.assisted
        }
        for games, test, level in _WINS_ASKED:
            if level in self.levels_won and test in self.done:
                self.done.setdefault(games, self.done[test])
        # The Fair games joined the course later, and nobody who is past them is sent back.
        if later := [event for at, event in self.done.items() if at in STOPS and STOPS[at].chapter == 6]:
            self.done.setdefault("fair-games", later[0])

    @property
    def newcomer(self) -> bool:
        """Whether the player has yet to finish anything, apart from single boards within a lesson."""
        played = any(kind.all(self._progress) for kind in EVIDENCE if kind is not BoardTried)
        return not (self.lessons or self._tests or played) and self.following is None

    @cached_property
    def takes_every_stop(self) -> bool:
        """Whether the player began with the first lesson, and has not left the course since."""
        return PATH[0].id in self.stars and not self.strayed

    @cached_property
    def studying(self) -> int:
        """The chapter of the last lesson on the path that the player finished, or 0. Tests do not count."""
        stops = (STOPS[event.lesson] for event in reversed(self.lessons) if event.lesson in STOPS)
        return next((stop.chapter for stop in stops if stop.kind in ("lesson", "games")), 0)

    @cached_property
    def features(self) -> frozenset[Feature]:
        """The controls and figures to show: only those taught if the player follows the course, or else all.

        They are counted up to the furthest stop reached, so jumping ahead hides nothing.
        """
        if not self.following or self.strayed:
            return FEATURES
        tips = FEATURES.intersection(tip.control for tip in TipShown.all(self._progress))
        return tips.union(*map(outline.unlocked_by, self.done.keys() & STOPS.keys()))

    def features_in(self, lesson: str) -> frozenset[Feature]:
        """Return the features for a lesson's own screen, which include those that it is about to teach."""
        if lesson not in STOPS:
            return FEATURES
        own = outline.unlocked_by(lesson)
        return own if lesson == PATH[0].id and self.newcomer else own | self.features

    @cached_property
    def strayed(self) -> bool:
        runs = groupby(in_order(self.lessons, GamePlayed.all(self._progress)), type)
        return any(kind is GamePlayed and len(list(games)) >= GAMES_AWAY for kind, games in runs)

    @property
    def revisit(self) -> str | None:
        """The lesson that the last failed test named, until it is taken again."""
        if not self._tests or (test := self._tests[-1]).passed:
            return None
        retaken = any(event.lesson == test.revisit and event.order > test.order for event in self.lessons)
        return test.revisit if test.revisit in STOPS and not retaken else None

    @property
    def failed_on(self) -> set[str]:
        """The skills that failed tests have named."""
        return {skill for test in self._tests if test.revisit for skill in taught_in(test.revisit)}

    @property
    def placing(self) -> str | None:
        """The test that "I already play" has reached, unless the player has since turned to lessons."""
        choice = self._choice
        if not choice or choice.placing not in PLACING or choice.placing in self.done:
            return None
        since = (event for event in self.lessons if event.order > choice.order)
        return choice.placing if all(event.lesson in PLACING for event in since) else None

    @property
    def placed(self) -> bool:
        """Whether the player has passed the last test of "I already play"."""
        return PLACING[-1] in self.done

    @property
    def first_placing_test(self) -> str:
        """The test that placing starts at. The easiest test is kept for a player who fails this one."""
        return next((test for test in PLACING[1:] if test not in self.done), PLACING[-1])

    def placing_after(self, test: str, passed: bool) -> str | None:
        """The next test of "I already play", or None once the player's place is found."""
        if passed:
            return None if test == PLACING[0] or self.placed else self.first_placing_test
        # Whoever got past the 1-1 can read one number.
        lost_at_once = test == PLACING[1] and self.revisit in (None, *map(lesson_of, ("1-1", *SINGLES)))
        return PLACING[0] if lost_at_once and PLACING[0] not in self.done else None


@remembered
def standing_of(progress: Events) -> Standing:
    return Standing(progress)


def features_shown(progress: Events) -> frozenset[Feature]:
    return standing_of(progress).features
