"""Accuracy and speed for each pattern, from games, drills and Rush."""

from collections.abc import Iterator
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.coach.review.proof import proof_job
from minewise.coach.review.timeline import Review
from minewise.coach.review.walk import Walk
from minewise.coach.training.events import Event, Progress, is_count
from minewise.session.replay import Replay
from minewise.solver.patterns import PATTERNS

RECENT_TRIES = 200  # Older tries say little about today's skill.
LONGEST_MS = 30_000  # One cup of tea must not spoil an average.

Figures = dict[str, list[int]]  # As stored. For each pattern: right, wrong, and the time over the right ones.


@dataclass
class Skill:
    pattern: str
    right: int = 0
    wrong: int = 0
    total_ms: int = 0

    @property
    def tries(self) -> int:
        return self.right + self.wrong

    @property
    def accuracy(self) -> float | None:
        return self.right / self.tries if self.tries else None

    @property
    def seconds(self) -> float | None:
        """The mean time of a right answer."""
        return self.total_ms / self.right / 1000 if self.right else None


def tally(figures: Figures, pattern: str, right: bool, ms: int) -> None:
    counts = figures.setdefault(pattern, [0, 0, 0])
    counts[0 if right else 1] += 1
    counts[2] += min(ms, LONGEST_MS) if right else 0


def skills(progress: Progress) -> list[Skill]:
    """One for every pattern, easiest first."""
    found = {pattern: Skill(pattern) for pattern in PATTERNS}
    events = [event for kind in ("game-skills", "rush", "drill-answer") for event in progress.events(kind)]
    events.sort(key=lambda event: event["at"])
    for event in reversed(events):
        for pattern, (right, wrong, ms) in _figures(event):
            skill = found.get(pattern)
            if skill and skill.tries < RECENT_TRIES:
                skill.right += right
                skill.wrong += wrong
                skill.total_ms += ms
    return list(found.values())


def weakest(found: list[Skill]) -> Skill | None:
    """The least accurate, and among equals the slowest. One slip in one try weighs less than five in ten."""
    tried = [skill for skill in found if skill.tries]
    return max(tried, key=lambda skill: (skill.wrong / (skill.tries + 2), skill.seconds or 0), default=None)


def game_figures_job(replay: Replay, review: Review) -> Job[Figures]:
    """Each certain move counts for the pattern that it took, and each missed deduction against its own."""
    figures: Figures = {}
    errors = [moment for moment in review.moments if moment.kind in ("mistake", "needless_guess")]
    # A wrong flag and the chord that it spoils are one slip.
    for pattern in {moment.proof.square: moment.proof.pattern for moment in errors if moment.proof}.values():
        tally(figures, pattern, False, 0)
    guessed = {moment.move for moment in review.moments if moment.kind != "pause"}
    walk = Walk(replay)
    while not walk.over:
        if (
            walk.game.status == "playing"
            and walk.number not in guessed
            and (used := (yield from _used(walk)))
        ):
            tally(figures, used, True, walk.thinking_ms)
        yield from walk.advance_job()
    return figures


def _used(walk: Walk) -> Job[str | None]:
    """The pattern behind the walk's next move, if it is a certain one."""
    square = walk.move.square
    if walk.plants_flag() and walk.holds_mine(square):
        if walk.plainly_mined(square):
            return "all-mines"
        if proof := (yield from proof_job(walk, square)):
            yield from walk.learn_mine_job(square)
            return proof.pattern
    elif targets := walk.targets():
        hard = [target for target in targets if not walk.plainly_safe(target)]
        if not hard:
            return "all-safe"
        if not walk.holds_mine(hard[0]) and (proof := (yield from proof_job(walk, hard[0]))):
            return proof.pattern
    return None


def _figures(event: Event) -> Iterator[tuple[str, list[int]]]:
    figures = event.get("figures", {})
    if event["kind"] == "drill-answer":
        figures = {}
        if isinstance(event.get("pattern"), str) and is_count(event.get("ms")):
            tally(figures, event["pattern"], event.get("right") is True, event["ms"])
    for pattern, counts in figures.items() if isinstance(figures, dict) else ():
        if isinstance(counts, list) and len(counts) == 3 and all(map(is_count, counts)):
            yield pattern, counts
