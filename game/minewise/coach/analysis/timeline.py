"""A whole game's review: the moments worth a second look."""

from dataclasses import dataclass
from statistics import median_low
from typing import Literal

from minewise.base.i18n import tr, translatable
from minewise.base.jobs import Job
from minewise.coach.analysis.proof import Deduction, judged_job, proof_job, waiting_job
from minewise.coach.analysis.verdict import Verdict, fatal_move_job, reason_beats
from minewise.coach.analysis.walk import Walk
from minewise.coach.judge.moves import Judgement
from minewise.coach.judge.provable import squares_showing
from minewise.coach.judge.words import about_square, reveal_sentence
from minewise.engine.bbbv import bbbv_progress
from minewise.engine.grid import Square, square_name
from minewise.session.replay import Replay
from minewise.skills import name_of
from minewise.solver.explanation import Beat, Mark

# A pause is long at five times the player's usual gap between moves, within these bounds.
PAUSE_FACTOR, SHORTEST_PAUSE_MS, ALWAYS_LONG_MS = 5, 2_000, 8_000
MOST_PAUSES = 12

MomentKind = Literal["mistake", "needless_guess", "forced_guess", "pause"]
ERRORS = ("mistake", "needless_guess")
TITLES: dict[MomentKind, str] = {
    "mistake": translatable("Mistake"),
    "needless_guess": translatable("Needless guess"),
    "forced_guess": translatable("Forced guess"),
    "pause": translatable("Long pause"),
}


@dataclass(frozen=True)
class Moment:
    kind: MomentKind
    move: int  # The moment is the position just before the replay's move with this index.
    ms: int
    square: Square
    headline: Beat
    beats: tuple[Beat, ...] = ()  # These beats give the reason after the headline.
    proof: Deduction | None = None  # This deduction was missed, or was waiting during a pause.
    risk: float | None = None
    slip: bool = False  # A slip is a mistake of the hand and not of the head.
    unmet: bool = False  # The moment's proof needs an idea that the player has yet to meet.

    @property
    def line(self) -> str:
        """The headline with its squares named, for a reader who has no board to look at."""
        return self.headline.spoken

    @property
    def pattern(self) -> str | None:
        return self.proof.pattern if self.proof else None


@dataclass(frozen=True)
class Review:
    won: bool
    bbbv: int
    bbbv_done: int
    moments: tuple[Moment, ...]  # The moments are in the order that they happened.
    verdict: Verdict | None
    unjudged: int  # This many moves were past the solver's work limit.

    @property
    def verdict_kind(self) -> str:
        """The verdict as the records store it."""
        return self.verdict.kind if self.verdict else ""

    def of_kind(self, kind: MomentKind) -> list[Moment]:
        return [moment for moment in self.moments if moment.kind == kind]


class Reviewer:
    """Collects a game's moments and verdict as the walk goes by."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._pauses = walk, _long_pauses(walk.replay)
        self._moments: list[Moment | None] = []
        self._verdict: Verdict | None = None
        self._unjudged = 0

    def look_job(self) -> Job[bool]:
        """Look at the walk's next move, and return whether it is a mistake or a guess."""
        walk, moment = self._walk, None
        trying = not walk.certain.given_up and walk.game.status == "playing"
        if trying and walk.number in self._pauses:
            self._moments.append((yield from _pause(walk)))
        targets = walk.targets()
        if any(map(walk.holds_mine, targets)):
            moment = yield from self._fatal_job()
        elif walk.game.status == "ready":
            pass  # Nothing can be known before the first reveal.
        elif not all(map(walk.plainly_safe, targets)):
            judgement, proof = yield from judged_job(walk)
            self._unjudged += judgement.quality == "unknown" and judgement.risk is None
            moment = _lucky(walk, judgement, proof)
        elif trying and walk.plants_flag() and not walk.holds_mine(walk.move.square):
            moment = yield from _wrong_flag(walk)
        self._moments.append(moment)
        return moment is not None

    def review(self) -> Review:
        game = self._walk.game
        done, whole = bbbv_progress(game)
        moments = tuple(sorted(filter(None, self._moments), key=lambda moment: moment.move))
        return Review(game.status == "won", whole, done, moments, self._verdict, self._unjudged)

    def _fatal_job(self) -> Job[Moment | None]:
        refuted = {moment.move for moment in self._moments if moment and moment.kind == "mistake"}
        self._verdict = verdict = yield from fatal_move_job(self._walk, refuted)
        if verdict.kind == "unjudged":
            self._unjudged += 1
            return None
        kind: MomentKind = "mistake" if verdict.mistake else "forced_guess"
        if (flag := verdict.flag) and flag.move not in refuted:
            slip = flag.slip and verdict.mistake
            headline = about_square(
                flag.square, tr("You flagged {square} wrongly, and that lost the game later.")
            )
            self._moments.append(Moment(kind, flag.move, flag.ms, flag.square, headline, slip=slip))
        beats = tuple(beat for beat in verdict.beats if beat != verdict.headline)
        # The review shows the board as it was before the move, so the mine has to be drawn.
        walk = self._walk
        mine = Mark("mine", (next(filter(walk.holds_mine, walk.targets())),))
        told = verdict.headline.with_marks(mine), beats, verdict.proof
        return Moment(kind, walk.number, walk.ms, walk.move.square, *told, verdict.risk, verdict.slip)


def _long_pauses(replay: Replay) -> set[int]:
    """Return the indexes of the moves that followed the longest pauses."""
    moves = replay.moves
    gaps = {number: moves[number].ms - moves[number - 1].ms for number in range(1, len(moves))}
    usual = median_low(gaps.values()) if gaps else 0
    long = min(max(usual * PAUSE_FACTOR, SHORTEST_PAUSE_MS), ALWAYS_LONG_MS)
    longest = sorted(gaps, key=lambda number: -gaps[number])[:MOST_PAUSES]
    return {number for number in longest if gaps[number] >= long}


def _pause(walk: Walk) -> Job[Moment]:
    odds = yield from walk.certain.chances_job(urgent=False)
    # A right flag shows that the player had got that far, so its proof is not what held them up.
    for flag in squares_showing(walk.game, "F"):
        if odds.of.get(flag) == 1 and not walk.plainly_mined(flag):
            yield from walk.learn_mine_job(flag)
    safe = odds.at(0)
    proof = (yield from waiting_job(walk, walk.last_square)) if safe else None
    seconds = f"{walk.thinking_ms / 1000:.1f}"
    if proof:
        line = tr(
            "A pause of {seconds} s, with a certain move waiting at {square}. {pattern}.",
            seconds=seconds,
            square=square_name(proof.square),
            pattern=name_of(proof.pattern),
        )
        return Moment("pause", walk.number, walk.ms, proof.square, Beat.plain(line), proof.hint.beats, proof)
    if odds.exact and not safe:
        line = tr("A pause of {seconds} s. You missed nothing: no square was safe.", seconds=seconds)
    else:
        line = tr("A pause of {seconds} s.", seconds=seconds)
    return Moment("pause", walk.number, walk.ms, walk.move.square, Beat.plain(line))


def _lucky(walk: Walk, judgement: Judgement, proof: Deduction | None) -> Moment | None:
    if judgement.quality == "proved" or (judgement.quality == "unknown" and judgement.risk is None):
        return None
    square = judgement.square or walk.move.square
    needless = judgement.quality == "needless"
    headline = about_square(square, *[tr("Lucky!")] * needless, reveal_sentence(judgement))
    kind: MomentKind = "needless_guess" if needless else "forced_guess"
    beats = reason_beats(judgement, proof, square)
    return Moment(kind, walk.number, walk.ms, square, headline, beats, proof, judgement.risk)


def _wrong_flag(walk: Walk) -> Job[Moment | None]:
    """Report a wrong flag, but only if the numbers had ruled it out and it did not come straight off."""
    square = walk.move.square
    if walk.comes_straight_off():
        return None
    proof = yield from proof_job(walk, square)
    if proof is None:
        return None
    if slip := walk.slips:
        words = tr("A slip of the hand: you flagged {square}, which was safe.")
    else:
        words = tr("You flagged {square}, which the numbers proved safe.")
    headline = about_square(square, words)
    return Moment("mistake", walk.number, walk.ms, square, headline, proof.hint.beats, proof, slip=slip)
