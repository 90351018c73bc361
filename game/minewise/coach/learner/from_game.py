"""Learning from a finished game: its tries at each skill, and drills of what went wrong."""

from collections.abc import Iterable

from minewise.base.jobs import Job
from minewise.coach.analysis.game import Analysis
from minewise.coach.analysis.game_tries import skills_in
from minewise.coach.analysis.proof import Deduction
from minewise.coach.analysis.timeline import Moment
from minewise.coach.events import Event, GamePlayed, Progress
from minewise.coach.learner import deck
from minewise.coach.learner.habits import habits_of
from minewise.coach.learner.model import learner_of
from minewise.coach.puzzles.cutting import cut_job
from minewise.skills import SKILLS

DRILLS_A_GAME = 3
# A source adds drills while fewer untried ones than this are waiting, so that they never pile up.
ROOM = {"mistake": 30, "needless_guess": 15, "pause": 10}


def learn_from_game_job(
    analysis: Analysis,
    progress: Progress,
    assisted: bool,
    *,
    game: str = "",
    level: str = "",
    logic: str = "",
) -> Job[int]:
    """Store what a game teaches, and return how many drills were added. With the record's id as `game`, a
    second call changes nothing.
    """
    review, learner = analysis.review, learner_of(progress)
    outcome = "won" if review.won else "lost" if review.verdict else "left"
    played = GamePlayed(
        id=game and f"{game}-{outcome}",
        level=level,
        logic=logic,
        outcome=outcome,
        assisted=assisted,
        slips=analysis.slips,
    )
    events: list[Event | None] = [played]
    if not assisted:  # A game with help says nothing about skill.
        played.figures = analysis.tries
        events.append(habits_of(game, analysis.speed))
    known = {skill for skill in SKILLS if learner.knows(skill) or not learner.in_course}
    untried, drills = sum(drill.memory is None for drill in deck.drills(progress)), {}
    for source, proof in _worth_drilling([*analysis.errors, *review.of_kind("pause")], known):
        if untried < ROOM[source]:
            puzzle = yield from cut_job(analysis.replay.layout, proof.position, proof.hint, known)
            if drill := deck.new_drill(progress, puzzle, source):
                drills[drill.key] = drill
    progress.add_all(event.stored() for event in (*events, *drills.values()) if event)
    return len(drills)


def _worth_drilling(moments: list[Moment], known: set[str]) -> Iterable[tuple[str, Deduction]]:
    """Choose the drills: mistakes before guesses before pauses, latest first, one per pattern and square."""
    chosen: list[tuple[str, Deduction]] = []
    for source in deck.SOURCES:
        for moment in reversed(moments):
            proof = moment.proof if moment.kind == source else None
            if not proof or not known.issuperset(skills_in(proof.hint, proof.position)):
                continue
            if not any(proof.pattern == other.pattern or proof.square == other.square for _, other in chosen):
                chosen.append((source, proof))
    # The deck shows its newest drill first, so the most telling is added last.
    return reversed(chosen[:DRILLS_A_GAME])
