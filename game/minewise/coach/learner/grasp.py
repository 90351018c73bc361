"""How a player stands with one skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from minewise.coach.events import BoardTried, Event, PuzzleAnswered

RECENT = 16  # Only this many occasions count for each skill, since older ones say little about today.
_FADING = 0.8  # Each later try leaves this much of an earlier one's weight.
_HEAVIEST = 4  # A game of 200 tries weighs as this many, in its own proportion of right to wrong.
# A guess often lands on a provable square, so a right try proves less than a miss disproves.
_FOR_A_MOVE, _FOR_A_PUZZLE, _FOR_A_MISS, _SHOWN = 1, 2, -3, 6
_MASTERY_TRIES, _MASTERY_ACCURACY = 8, 0.9
_OVERNIGHT = 8 * 3600  # Mastery is a skill that is still there the next day.

Mastery = Literal["unmet", "learning", "mastered"]


@dataclass(frozen=True)
class Grasp:
    """A summary of a player's recent tries at one skill."""

    met: bool = False
    right: int = 0
    wrong: int = 0
    ms: int = 0  # The right tries took this long in all.
    lately_right: float = 0.0  # These two are weighted towards the latest tries.
    lately_wrong: float = 0.0
    lasted: bool = False  # The skill was used rightly on a later day than it was met.
    misses_in_a_row: int = 0  # The misses are counted since the last occasion with a right try.
    last_miss: float = 0  # This is the `order` of the last event with a miss.
    evidence: int = 0  # Right tries add to this, and misses take from it.
    bad_occasions: int = 0  # This many games, puzzles or boards had a miss.

    @property
    def accuracy(self) -> float:
        """The share of recent tries that were right. With no tries it is 1, as nothing has gone wrong."""
        weight = self.lately_right + self.lately_wrong
        return self.lately_right / weight if weight else 1.0

    @property
    def seconds(self) -> float | None:
        """The mean time of a right try."""
        return self.ms / self.right / 1000 if self.ms and self.right else None

    @property
    def state(self) -> Mastery:
        if not self.met:
            return "unmet"
        sure = self.right >= _MASTERY_TRIES and self.right >= _MASTERY_ACCURACY * (self.right + self.wrong)
        return "mastered" if sure and self.lasted and not self.weak else "learning"

    @property
    def shown(self) -> bool:
        """Whether the player's own tries show the skill, with or without its lesson."""
        return self.evidence >= _SHOWN

    @property
    def lacking(self) -> bool:
        """Whether the player's own tries show that they do not have the skill yet."""
        return not self.met and self.wrong > 1 and self.right <= 2 * self.wrong

    @property
    def weak(self) -> bool:
        """Whether the skill keeps being missed. A single miss does not count, since anyone has a
        bad moment.
        """
        return self.met and (self.misses_in_a_row > 1 or (self.lately_wrong > 1.05 and self.accuracy < 0.7))

    @property
    def forgotten(self) -> bool:
        """Whether the skill is so weak that practice will not do, and it needs its lesson again.

        One wild game is not enough to show that.
        """
        lost = self.misses_in_a_row > 2 or (self.lately_wrong > 2 and self.accuracy < 0.4)
        return self.weak and lost and self.bad_occasions > 1

    @property
    def strength(self) -> float:
        """How near the skill is to mastered, from 0 to 1."""
        if self.state == "mastered":
            return 1.0
        return 0.1 + 0.8 * min(self.right / _MASTERY_TRIES, 1) * self.accuracy


def grasp_of(occasions: Sequence[tuple[Event, list[int]]], lesson: Event | None) -> Grasp:
    """Sum up a skill's tries. `lesson` is the event that taught it; without one, the model decides `met`."""
    right = wrong = ms = in_a_row = evidence = bad = 0
    lately_right = lately_wrong = last_miss = 0.0
    weight = 1.0
    times = [lesson.at] if lesson else [first.at for first, _ in occasions[:1]]
    for event, (hits, misses, spent) in reversed(occasions[-RECENT:]):
        if lesson and event.order < lesson.order:
            misses = 0  # Nobody is blamed for a skill that they had not met.
        if not (total := hits + misses):
            continue
        right, wrong, ms, bad = right + hits, wrong + misses, ms + spent, bad + bool(misses)
        in_a_row = in_a_row if right else wrong
        puzzle = total == 1 and isinstance(event, PuzzleAnswered | BoardTried)
        evidence += hits * (_FOR_A_PUZZLE if puzzle else _FOR_A_MOVE) + misses * _FOR_A_MISS
        size = min(total, _HEAVIEST)
        lately_right += weight * size * hits / total
        lately_wrong += weight * size * misses / total
        weight *= _FADING**size
        last_miss = last_miss or (event.order if misses else 0)
        times += [event.at] if hits else []
    lasted = bool(times) and max(times) - min(times) >= _OVERNIGHT
    return Grasp(
        bool(lesson), right, wrong, ms, lately_right, lately_wrong, lasted, in_a_row, last_miss, evidence, bad
    )
