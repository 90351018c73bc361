"""The verdict on a loss: one line that says mistake or luck, and its reason as beats."""

from collections.abc import Set
from dataclasses import dataclass, replace

from minewise.base.i18n import tr, translatable
from minewise.base.jobs import Job
from minewise.coach.analysis.kinds import MISTAKES, VerdictKind
from minewise.coach.analysis.proof import Deduction, judged_job, proof_job
from minewise.coach.analysis.walk import Walk, WrongFlag
from minewise.coach.analysis.words import clock
from minewise.coach.judge.moves import Judgement, trusted_flags
from minewise.coach.judge.provable import nearest
from minewise.coach.judge.words import about_square, framing, guess_beats, reveal_sentence
from minewise.engine.grid import Square
from minewise.solver.explanation import Beat, Mark
from minewise.solver.words.phrases import beat_of, percent_text, pointing

# Each quality of fatal move has a kind of loss, and the words that open its verdict.
_KINDS: dict[str, tuple[VerdictKind, str]] = {
    "refuted": ("provable_mine", translatable("A mistake.")),
    "needless": ("needless_guess", translatable("A needless guess.")),
    "poor": ("poor_guess", translatable("A poor guess.")),
    "best": ("bad_luck", translatable("Bad luck.")),
    "unknown": ("unjudged", translatable("No verdict.")),
}


@dataclass(frozen=True)
class Verdict:
    kind: VerdictKind
    headline: Beat  # The headline points at the board as the loss left it, with the mines in view.
    beats: tuple[Beat, ...]  # These beats give the reason, and are drawn on `position`.
    position: tuple[str, ...]  # This is the board just before the fatal move.
    proof: Deduction | None = None  # The player missed this deduction.
    risk: float | None = None
    flag: WrongFlag | None = None  # This wrong flag caused a fatal chord or Open Remaining.
    slip: bool = False  # The hand made the mistake, and not the head.

    @property
    def line(self) -> str:
        """The headline with its squares named, for a reader who has no board to look at."""
        return self.headline.spoken

    @property
    def mistake(self) -> bool:
        return self.kind in MISTAKES


def fatal_move_job(walk: Walk, refuted: Set[int]) -> Job[Verdict]:
    """Judge the walk's next move, which loses. The `refuted` moves flagged a square that was proved safe."""
    position, square = tuple(walk.game.position()), walk.move.square
    if walk.game.status == "ready":
        headline = framing([square], tr("Bad luck."), tr("The very first square was a mine."))
        return Verdict("bad_luck", headline, (headline,), position)
    judgement, proof = yield from judged_job(walk)
    kind, lead = _KINDS[judgement.quality]
    slip = walk.slips and judgement.quality in ("refuted", "needless")
    lead, flag = tr("A slip of the hand.") if slip else tr(lead), None
    if wrong := [flag for flag in trusted_flags(walk.game, walk.move) if not walk.holds_mine(flag)]:
        mine = next(target for target in walk.targets() if walk.holds_mine(target))
        flag, disproof = yield from _blamed_flag_job(walk, judgement, wrong, mine)
        proof = disproof or proof
        headline = framing([mine, flag.square], lead, _flag_sentence(walk, flag, mine))
        story = _flag_story(judgement, flag, disproof, set_against_proof=flag.move in refuted)
        doubt = Mark("doubt", (flag.square,))
        beats = (story, *(beat.with_marks(doubt) for beat in reason_beats(judgement, proof, flag.square)))
        if judgement.fair and not judgement.better:
            beats += (framing([mine], tr("A Fair board forgives a guess only one square at a time.")),)
    else:
        headline = about_square(square, lead, reveal_sentence(judgement))
        beats = reason_beats(judgement, proof, square) or (headline,)
    return Verdict(kind, headline, beats, position, proof, judgement.risk, flag, slip)


def reason_beats(judgement: Judgement, proof: Deduction | None, square: Square) -> tuple[Beat, ...]:
    """Tell the proof that was missed, marking the square played, or else compare the guess with the best."""
    if proof is None:
        return guess_beats(judgement, square) if judgement.risk and judgement.risk < 1 else ()
    if judgement.quality == "refuted":
        played = Mark("look", (proof.square,))
    else:
        played = Mark("odds", (square,), label=percent_text(judgement.risk) if judgement.risk else "?")
    return tuple(beat.with_marks(played) for beat in proof.hint.beats)


def _blamed_flag_job(
    walk: Walk, judgement: Judgement, wrong: list[Square], mine: Square
) -> Job[tuple[WrongFlag, Deduction | None]]:
    """Choose the wrong flag to blame, preferring one that the numbers ruled out. Return it with its proof."""
    square, proof = nearest(wrong, mine), None
    if judgement.quality == "refuted":
        for suspect in [square, *(flag for flag in wrong if flag != square)]:
            if proof := (yield from proof_job(walk, suspect)):
                square = suspect
                break
    # A set board may begin with the flag in place.
    return walk.wrong_flags.get(square) or WrongFlag(square, 0, 0, False), proof


def _flag_sentence(walk: Walk, flag: WrongFlag, mine: Square) -> str:
    if walk.move.kind == "chord":
        words = tr("{flag} was wrong, so the chord revealed {mine}.")
    else:
        words = tr("{flag} was wrong, so opening the rest hit {mine}.")
    when = tr("set at {time}", time=clock(flag.ms))
    return words.format(
        flag=pointing(tr("this flag"), [flag.square], figure=when), mine=pointing(tr("this mine"), [mine])
    )


def _flag_story(
    judgement: Judgement, flag: WrongFlag, disproof: Deduction | None, *, set_against_proof: bool
) -> Beat:
    if set_against_proof:
        words = tr("When you set {flag}, the numbers already proved its square safe.")
    elif disproof:
        words = tr("{flag} was a guess. Later numbers proved its square safe.")
    elif judgement.quality == "refuted":
        words = tr("{flag} was a guess. Together, your flags broke the numbers.")
    else:
        words = tr("Nothing proved that {flag} was on a mine.")
    words = words.format(flag=pointing(tr("this flag"), [flag.square]))
    stage = disproof.hint.beats[-1].stage if disproof else ()
    return replace(beat_of([words], [Mark("doubt", (flag.square,))]), stage=stage, close_up=bool(stage))
