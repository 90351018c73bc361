"""A loss as it is put to one player, with a fair question and no blame for an idea not yet met."""

from dataclasses import dataclass, replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.game import Analysis
from minewise.coach.analysis.game_tries import skills_in
from minewise.coach.analysis.proof import Deduction
from minewise.coach.analysis.timeline import ERRORS, Moment, Review
from minewise.coach.analysis.verdict import Verdict
from minewise.coach.judge.moves import PROOF_ONLY, judge_job
from minewise.coach.judge.provable import targets
from minewise.coach.judge.words import framing
from minewise.coach.learner.model import Learner
from minewise.coach.puzzles.dealer import ideas_of
from minewise.coach.puzzles.findings import findings_job
from minewise.engine.game import Game, Step
from minewise.engine.grid import Setup, mine_count
from minewise.engine.moves import Move
from minewise.session.controller import Ruling
from minewise.skills import GUESS, SKILLS, title_of
from minewise.solver.errors import unless_too_hard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.hints import Hint, explain_job, onward_job
from minewise.solver.odds import without_flags
from minewise.solver.words.phrases import beat_of, pointing, staged


@dataclass(frozen=True)
class SecondLook:
    verdict: Verdict
    setup: Setup  # The setup is the board just before the fatal move.
    answer: tuple[Beat, ...] = ()  # The answer proves a safe square, if this player could fairly find one.
    unmet: str | None = None  # The player needed this idea, and has yet to meet it.


def second_look_job(analysis: Analysis, learner: Learner) -> Job[SecondLook | None]:
    replay, verdict = analysis.replay, analysis.review.verdict
    if verdict is None:
        return None
    setup, idea = Setup(replay.layout, verdict.position), _unmet_in(verdict, learner)
    if idea or verdict.slip or verdict.kind not in ("provable_mine", "needless_guess"):
        return SecondLook(_excused(verdict, idea), setup, unmet=idea)
    position, fatal = without_flags(verdict.position), replay.moves[-1].move.square
    safe = yield from unless_too_hard(onward_job(position, mine_count(replay.layout), fatal))
    if safe is None or (learner.in_course and not (yield from _findable_job(setup, safe, learner))):
        return SecondLook(verdict, setup)
    return SecondLook(verdict, setup, safe.beats)


def without_blame(review: Review, learner: Learner) -> Review:
    """Reword each error whose proof needs an idea not yet met, to name that idea and blame nobody."""

    def excused(moment: Moment) -> Moment:
        idea = moment.kind in ERRORS and not moment.slip and _unmet(moment.proof, learner)
        if moment.kind == "mistake" and review.verdict and moment is review.moments[-1]:
            idea = _unmet_in(review.verdict, learner)
        if not idea:
            return moment
        return replace(moment, headline=framing([moment.square], _unmet_line(idea)), unmet=True)

    return replace(review, moments=tuple(map(excused, review.moments)))


def _excused(verdict: Verdict, idea: str | None) -> Verdict:
    if idea is None:
        return verdict
    return replace(verdict, headline=framing(list(verdict.headline.squares), _unmet_line(idea)))


def _unmet_in(verdict: Verdict, learner: Learner) -> str | None:
    if verdict.kind == "poor_guess" and learner.in_course and not learner.knows(GUESS):
        return GUESS
    return None if verdict.slip else _unmet(verdict.proof, learner)


def _unmet(proof: Deduction | None, learner: Learner) -> str | None:
    """The earliest idea that the proof needs, and the course has yet to teach."""
    needed = skills_in(proof.hint, proof.position) if proof and learner.in_course else []
    return next((skill for skill in SKILLS if skill in needed and not learner.knows(skill)), None)


def _unmet_line(idea: str) -> str:
    return tr("That one needs an idea that you have not met yet: {idea}.", idea=title_of(idea))


def _findable_job(setup: Setup, safe: Hint, learner: Learner) -> Job[bool]:
    """Whether the player's ideas lead to a safe square, and are enough to follow the `safe` hint."""
    game = Game.from_setup(Setup(setup.layout, tuple(without_flags(setup.position))))
    while learner.knows(safe.pattern) and (found := (yield from findings_job(game, ideas_of(learner.met)))):
        if any(finding.safe for finding in found):
            return True
        for finding in found:
            finding.play(game)
    return False


class SafeSquare:
    """The referee of "Find the safe square". Only a proved square counts, and nothing is ever opened."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._unflagged = Game.from_setup(Setup(game.layout or (), tuple(without_flags(game.position()))))
        self.found = False

    def rule_job(self, move: Move) -> Job[Ruling]:
        if move.flagging:  # Flags are the player's own notes.
            return Ruling()
        # A flag does not protect its square here, since the flag may be the very thing that is wrong.
        judged = self._unflagged if move.kind == "reveal" else self._game
        judgement, squares = (yield from judge_job(judged, move)), targets(move, judged)
        if judgement is None:
            return Ruling()
        self.found = PROOF_ONLY.allows(judgement)
        this = pointing(tr("this square"), squares[:1])
        if not self.found:
            words = tr("The numbers do not prove {square} safe. Try another.", square=this)
            return Ruling("refused", (framing(squares[:1], words),))
        if self._game.at(squares[0]) != "F":
            words = tr("Yes! The numbers prove {square} safe.", square=this)
            return Ruling("refused", (framing(squares, words).with_marks(Mark("safe", tuple(squares))),))
        words = tr("Yes! The numbers prove {square} safe, so its flag was wrong.", square=this)
        proof = yield from unless_too_hard(explain_job(self._unflagged.position(), judged.mines, move.square))
        why = proof.beats if proof else ()
        return Ruling("refused", staged([beat_of([words], [Mark("safe", (move.square,))]), *why]))

    def moved(self, step: Step) -> None:
        pass
