"""What to make of a loss: a question for the player, or the reason why it would be unfair to ask one."""

from dataclasses import dataclass

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge import PROOF_ONLY, judge_job
from minewise.coach.learner.model import Learner
from minewise.coach.learner.skills import title_of
from minewise.coach.review.verdict import Verdict, verdict_job
from minewise.engine.game import Game, Step
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.session.controller import Ruling
from minewise.session.replay import Replay
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Page
from minewise.solver.hints import Hint, onward_job
from minewise.solver.odds import without_flags


@dataclass(frozen=True)
class SecondLook:
    verdict: Verdict
    setup: Setup  # The board just before the fatal move.
    line: str  # What is said of it, after any question.
    pages: tuple[Page, ...]  # The telling, on `setup`.
    asks: bool = False  # A safe square could be found with what the player knows.
    unmet: str | None = None  # The idea that the proof needs, where the player has yet to meet it.


def second_look_job(replay: Replay, learner: Learner) -> Job[SecondLook | None]:
    verdict = yield from verdict_job(replay)
    if verdict is None:
        return None
    setup = Setup(replay.layout, verdict.position)
    pages = (verdict.picture, *(page for page in verdict.pages if page != verdict.picture))

    def fair(pattern: str) -> bool:
        return not learner.in_course or learner.knows(pattern)

    if verdict.slip or verdict.kind not in ("provable_mine", "needless_guess"):
        return SecondLook(verdict, setup, verdict.line, pages)
    if verdict.proof and not fair(idea := verdict.proof.pattern):
        line = tr("That one needs an idea that you have not met yet: {idea}.", idea=title_of(idea))
        return SecondLook(verdict, setup, line, pages, unmet=idea)
    safe = yield from _safe_job(replay, verdict)
    if safe is None or not fair(safe.pattern):
        return SecondLook(verdict, setup, verdict.line, pages)
    answer = (safe.picture,) if verdict.kind == "provable_mine" else ()
    return SecondLook(verdict, setup, verdict.line, (*pages, *answer), asks=True)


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
        judgement = None if move.kind in ("flag", "cycle") else (yield from judge_job(self._game, move))
        return Ruling() if judgement is None or PROOF_ONLY.allows(judgement) else Ruling("refused")

    def moved(self, step: Step) -> None:
        pass
