"""Could I have known? One line on a loss, and its reason on the board."""

from collections.abc import Set
from dataclasses import dataclass, field, replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.kinds import MISTAKES, VerdictKind
from minewise.coach.analysis.proof import Deduction, judged_job, proof_job
from minewise.coach.analysis.walk import Walk, WrongFlag
from minewise.coach.analysis.words import clock
from minewise.coach.judge.moves import Judgement, trusted_flags
from minewise.coach.judge.provable import nearest
from minewise.coach.judge.words import guess_beat, guess_line, names
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Beat, Mark

_KINDS: dict[str, VerdictKind] = {
    "refuted": "provable_mine",
    "needless": "needless_guess",
    "poor": "poor_guess",
    "best": "bad_luck",
    "unknown": "unjudged",
}


@dataclass(frozen=True)
class Verdict:
    kind: VerdictKind
    line: str
    beats: tuple[Beat, ...]  # The reason, to be drawn on `position`.
    position: tuple[str, ...]  # The board just before the fatal move.
    proof: Deduction | None = None  # The deduction that was missed.
    risk: float | None = None
    judgement: Judgement | None = field(default=None, compare=False)
    flag: WrongFlag | None = None  # Behind a fatal chord or Open Remaining.
    slip: bool = False  # A mistake of the hand, and not of the head.

    @property
    def mistake(self) -> bool:
        return self.kind in MISTAKES


def fatal_move_job(walk: Walk, refuted: Set[int]) -> Job[Verdict]:
    """The verdict on the walk's next move, which loses. The `refuted` moves flagged a square proved safe."""
    verdict = yield from _verdict_job(walk, refuted)
    if verdict.kind not in ("provable_mine", "needless_guess") or not walk.slips:
        return verdict
    line = slip_line(verdict.line)
    if verdict.kind == "provable_mine" and not verdict.flag:
        name = square_name(walk.move.square)
        line = tr("A slip of the hand: the numbers proved that {square} was a mine.", square=name)
    return replace(verdict, line=line, slip=True)


def slip_line(line: str) -> str:
    return f"{tr('A slip of the hand.')} {line}"


def _verdict_job(walk: Walk, refuted: Set[int]) -> Job[Verdict]:
    position = tuple(walk.game.position())
    if walk.game.status == "ready":
        line = tr("Bad luck: the very first square was a mine.")
        return Verdict("bad_luck", line, (Beat.plain(line, Mark("look", (walk.move.square,))),), position)
    judgement, proof = yield from judged_job(walk)
    wrong = [flag for flag in trusted_flags(walk.game, walk.move) if not walk.holds_mine(flag)]
    if wrong:
        return (yield from _traced_to_flag(walk, judgement, proof, wrong, refuted))
    line, square = _reveal_line(judgement, walk.move.square), walk.move.square
    beats = reason(judgement, proof, square, line)
    return Verdict(_KINDS[judgement.quality], line, beats, position, proof, judgement.risk, judgement)


def reason(judgement: Judgement, proof: Deduction | None, square: Square, line: str) -> tuple[Beat, ...]:
    """The proof that was missed, with the square played marked, or else the guess beside the better one."""
    if proof is None:
        return (guess_beat(judgement, square, line),)
    if judgement.quality == "refuted":
        played = Mark("look", (proof.square,))
    else:
        played = Mark("odds", (square,), label=names(judgement, square)["risk"] if judgement.risk else "?")
    return tuple(beat.with_marks(played) for beat in proof.hint.beats)


def _reveal_line(judgement: Judgement, square: Square) -> str:
    words = names(judgement, square)
    match judgement.quality:
        case "refuted":
            return tr("You could have known: the numbers proved that {square} was a mine.", **words)
        case "needless":
            return tr("No need to guess yet: {other} was provably safe when you tried {square}.", **words)
        case "poor":
            return guess_line(judgement, square)
        case "best" if judgement.toss_up:
            return tr("Bad luck: {square} was in a 50/50 that nothing could ever settle.", **words)
        case "best" if judgement.early:
            return tr("Bad luck: {square} had to be guessed sooner or later, at a risk of {risk}.", **words)
        case "best":
            return tr(
                "Bad luck: you had to guess, and {square}, with a risk of {risk}, was as good as any.",
                **words,
            )
    return tr("No verdict: this position is too tangled to work out.")


def _flag_line(judgement: Judgement, flag: WrongFlag) -> str:
    words = names(judgement, flag.square) | {"time": clock(flag.ms)}
    match judgement.quality:
        case "refuted":
            return tr("You could have known: the flag set on {square} at {time} was wrong.", **words)
        case "needless":
            return tr(
                "No need to guess: you trusted the flag set on {square} at {time} while {other} was safe.",
                **words,
            )
        case "poor" if judgement.win_chance is not None:
            return tr(
                "You had to guess, but trusting the flag set on {square} at {time} wins {wins} from there, "
                "and {other} wins {best_wins}.",
                **words,
            )
        case "poor":
            return tr(
                "You had to guess, but the flag set on {square} at {time} had a risk of {risk}, "
                "and {other} only {best}.",
                **words,
            )
        case "best":
            return tr("Bad luck: the flag set on {square} at {time} was as good a guess as any.", **words)
    return tr("The flag set on {square} at {time} was wrong. The rest is too tangled to judge.", **words)


def _traced_to_flag(
    walk: Walk, judgement: Judgement, missed: Deduction | None, wrong: list[Square], refuted: Set[int]
) -> Job[Verdict]:
    blast = next(target for target in walk.targets() if walk.holds_mine(target))
    square, proof = nearest(wrong, blast), None
    if judgement.quality == "refuted":
        # Of several wrong flags, blame one that the numbers had ruled out.
        for suspect in [square, *(flag for flag in wrong if flag != square)]:
            if proof := (yield from proof_job(walk, suspect)):
                square = suspect
                break
    flag = walk.wrong_flags.get(square) or WrongFlag(square, 0, 0, False)  # A set board may begin with it.
    words = {"square": square_name(square), "time": clock(flag.ms)}
    if flag.move in refuted:
        story = tr("You flagged {square} at {time}, when the numbers already proved it safe.", **words)
    elif proof:
        story = tr("Your flag on {square} was a guess at {time}. Later numbers proved it safe.", **words)
    elif judgement.quality == "refuted":
        story = tr(
            "Your flag on {square} was a guess at {time}. Together, your flags broke the numbers.", **words
        )
    else:
        story = tr("You flagged {square} at {time}, but nothing proved it a mine.", **words)
    proof = proof or missed
    line = _flag_line(judgement, flag)
    doubt, position = Mark("doubt", (square,)), tuple(walk.game.position())
    why = (beat.with_marks(doubt) for beat in reason(judgement, proof, square, line))
    beats = (Beat.plain(story, doubt), *why)
    kind = _KINDS[judgement.quality]
    return Verdict(kind, line, beats, position, proof, judgement.risk, judgement, flag)
