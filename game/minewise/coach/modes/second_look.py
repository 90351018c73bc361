"""What to make of a loss: a question for the player, or the reason why it would be unfair to ask one."""

from dataclasses import dataclass, replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.game import Analysis
from minewise.coach.analysis.game_tries import skills_in
from minewise.coach.analysis.proof import Deduction
from minewise.coach.analysis.timeline import ERRORS, Moment, Review
from minewise.coach.analysis.verdict import Verdict
from minewise.coach.judge.moves import PROOF_ONLY, judge_job
from minewise.coach.learner.model import Learner
from minewise.coach.puzzles.dealer import ideas_of
from minewise.coach.puzzles.findings import findings_job
from minewise.engine.game import Game, Step
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.session.controller import Ruling
from minewise.session.replay import Replay
from minewise.skills import SKILLS, title_of
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Beat
from minewise.solver.hints import Hint, onward_job
from minewise.solver.odds import without_flags


@dataclass(frozen=True)
class SecondLook:
    verdict: Verdict
    setup: Setup  # The board just before the fatal move.
    line: str  # What is said of it, after any question.
    beats: tuple[Beat, ...]  # The telling, on `setup`.
    asks: bool = False  # A safe square could be found with what the player knows.
    unmet: str | None = None  # The idea that the proof needs, where the player has yet to meet it.


def second_look_job(analysis: Analysis, learner: Learner) -> Job[SecondLook | None]:
    replay, verdict = analysis.replay, analysis.review.verdict
    if verdict is None:
        return None
    setup = Setup(replay.layout, verdict.position)
    beats = verdict.beats
    if verdict.slip or verdict.kind not in ("provable_mine", "needless_guess"):
        return SecondLook(verdict, setup, verdict.line, beats)
    if idea := _unmet(verdict.proof, learner):
        return SecondLook(verdict, setup, _unmet_line(idea), beats, unmet=idea)
    safe = yield from _safe_job(replay, verdict)
    if safe is None or (learner.in_course and not (yield from _findable_job(setup, safe, learner))):
        return SecondLook(verdict, setup, verdict.line, beats)
    answer = safe.beats if verdict.kind == "provable_mine" else ()
    return SecondLook(verdict, setup, verdict.line, (*beats, *answer), asks=True)


def without_blame(review: Review, learner: Learner) -> Review:
    """Where the proof needs an idea not yet met, the review says that instead."""

    def excused(moment: Moment) -> Moment:
        idea = moment.kind in ERRORS and not moment.slip and _unmet(moment.proof, learner)
        return replace(moment, line=_unmet_line(idea)) if idea else moment

    verdict = review.verdict
    if verdict and not verdict.slip and (idea := _unmet(verdict.proof, learner)):
        verdict = replace(verdict, line=_unmet_line(idea))
    return replace(review, moments=tuple(map(excused, review.moments)), verdict=verdict)


def _unmet(proof: Deduction | None, learner: Learner) -> str | None:
    """The earliest idea that the proof needs, and the course has yet to teach."""
    needed = skills_in(proof.hint, proof.position) if proof and learner.in_course else []
    return next((skill for skill in SKILLS if skill in needed and not learner.knows(skill)), None)


def _unmet_line(idea: str) -> str:
    return tr("That one needs an idea that you have not met yet: {idea}.", idea=title_of(idea))


def _findable_job(setup: Setup, safe: Hint, learner: Learner) -> Job[bool]:
    """Whether the ideas that have been met lead to a safe square, and can follow the one that is shown."""
    game = Game.from_setup(Setup(setup.layout, tuple(without_flags(setup.position))))
    while learner.knows(safe.pattern) and (found := (yield from findings_job(game, ideas_of(learner.met)))):
        if any(finding.safe for finding in found):
            return True
        for finding in found:
            finding.play(game)
    return False


def _safe_job(replay: Replay, verdict: Verdict) -> Job[Hint | None]:
    mines = "".join(replay.layout).count("*")
    try:
        return (yield from onward_job(without_flags(verdict.position), mines, replay.moves[-1].move.square))
    except TooHard:
        return None


class SafeSquare:
    """The referee of the question. Flags are the player's own notes, and a lucky guess is no answer."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def rule_job(self, move: Move) -> Job[Ruling]:
        judgement = None if move.flagging else (yield from judge_job(self._game, move))
        return Ruling() if judgement is None or PROOF_ONLY.allows(judgement) else Ruling("refused")

    def moved(self, step: Step) -> None:
        pass
