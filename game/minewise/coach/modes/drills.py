"""Learning from a finished game: its tries at each skill, and drills of what went wrong."""

from collections.abc import Iterable

from minewise.base.jobs import Job
from minewise.coach.analysis.game_tries import ERRORS, game_figures_job, skills_in
from minewise.coach.analysis.proof import Deduction
from minewise.coach.analysis.speed.report import speed_job
from minewise.coach.analysis.timeline import Moment, Review, review_job
from minewise.coach.events import GamePlayed, Progress
from minewise.coach.judge.slips import slips_job
from minewise.coach.learner import deck
from minewise.coach.learner.habits import note_game
from minewise.coach.learner.model import learner_of
from minewise.coach.puzzles.cutting import cut_job
from minewise.session.replay import Replay
from minewise.skills import SKILLS

DRILLS_A_GAME = 3
# A source adds drills while fewer untried ones than this are waiting, so that they never pile up.
ROOM = {"mistake": 30, "needless_guess": 15, "pause": 10}


def harvest_job(
    replay: Replay,
    progress: Progress,
    assisted: bool = False,
    *,
    game: str = "",
    level: str = "",
    logic: str = "",
    review: Review | None = None,
) -> Job[int]:
    """Returns how many drills were added. With its record's id as `game`, doing it again changes nothing."""
    review = review or (yield from review_job(replay))
    slips = yield from slips_job(replay, {moment.move for moment in review.moments if moment.kind in ERRORS})
    # A game with help says nothing about skill.
    figures = {} if assisted else (yield from game_figures_job(replay, review.moments, slips))
    outcome = "won" if review.won else "lost" if review.verdict else "left"
    GamePlayed(
        id=game and f"{game}-{outcome}",
        figures=figures,
        level=level,
        logic=logic,
        outcome=outcome,
        assisted=assisted,
        slips=len(slips),
    ).add_to(progress)
    if not assisted:
        note_game(progress, game, (yield from speed_job(replay)))
    yield
    learner = learner_of(progress)
    known = {skill for skill in SKILLS if learner.knows(skill) or not learner.in_course}
    untried = sum(drill.memory is None for drill in deck.drills(progress))
    added = 0
    for source, proof in _worth_drilling([at for at in review.moments if at.move not in slips], known):
        if untried < ROOM[source]:
            added += deck.add(progress, (yield from cut_job(replay.layout, proof, known)), source)
    return added


def _worth_drilling(moments: list[Moment], known: set[str]) -> Iterable[tuple[str, Deduction]]:
    """Mistakes before guesses before pauses, the latest first, and one for each pattern and square."""
    chosen: list[tuple[str, Deduction]] = []
    for source in deck.SOURCES:
        for moment in reversed(moments):
            proof = moment.proof if moment.kind == source else None
            if not proof or not known.issuperset(skills_in(proof.hint, proof.position)):
                continue
            if not any(proof.pattern == other.pattern or proof.square == other.square for _, other in chosen):
                chosen.append((source, proof))
    # The deck shows its newest first, so the most telling is added last.
    return reversed(chosen[:DRILLS_A_GAME])
