"""What the coach says about a move that is refused or taken back."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.judge.moves import Judgement, trusted_flags
from minewise.coach.judge.provable import Provable, flagged_only, holds_mine, targets
from minewise.coach.judge.words import guess_beat, guess_line
from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move
from minewise.session.aids import Telling
from minewise.solver.advice import percent_text
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.hints import Hint, explain_job
from minewise.solver.pencil import check_pencil

ReplyMood = Literal["note", "praise", "hint", "mistake", "guess", "unlucky"]

_TOOLS = {
    "reveal": translatable("This step is for opening squares. To open one, {reveal}."),
    "flag": translatable("This step is for flags. To flag a square, {flag}."),
    "chord": translatable("This step is for chords. To chord, {chord}."),
}


@dataclass(frozen=True)
class Reply(Telling):
    """What the coach says, as beats. Their text may hold placeholders for controls, such as {flag}."""

    mood: ReplyMood = "note"
    move: Move | None = None  # What a hint plays after its last beat.
    pattern: str = ""  # The pattern that a hint's reason uses.
    odds: bool = False  # The odds are shown when the question was which guess is best.

    @classmethod
    def note(cls, text: str, *marks: Mark, mood: ReplyMood = "note") -> "Reply":
        return cls((Beat.plain(text, *marks),), mood=mood)

    def read_on(self) -> "Reply":
        """Go on to the next beat. The last one stays in view."""
        return self if self.last else self.turned()


def wrong_tool(step: LessonStep) -> Reply:
    return Reply.note(_tool_words(step))


def right_with_other_tool(step: LessonStep) -> Reply:
    return Reply.note(f"{tr('That is provably right too.')} {_tool_words(step)}", mood="praise")


def _tool_words(step: LessonStep) -> str:
    by_chords = not step.goal.squares and "chord" in step.tools and "reveal" not in step.tools
    return tr(_TOOLS["chord" if by_chords else step.tool])


def also_right() -> Reply:
    return Reply.note(tr("That is provably right too. The step has more to find."), mood="praise")


def why_nothing_happened(move: Move, game: Game, step: LessonStep) -> Reply | None:
    shown = game.at(move.square)
    if move.kind == "reveal" and shown == "F":
        return Reply.note(tr("A flag protects its square. To take the flag off, {flag}."))
    near = [game.at(square) for square in around(move.square, game.rows, game.cols)]
    if move.kind != "chord" or "chord" not in step.tools or not shown.isdigit() or "." not in near:
        return None
    text = tr_n(
        "This {number} touches {n} flag. A chord works only when the flags match the number.",
        "This {number} touches {n} flags. A chord works only when the flags match the number.",
        near.count("F"),
        number=shown,
    )
    return Reply.note(text, Mark("clue", (move.square,)))


def reason_job(game: Game, proof: Provable, square: Square, ideas: Set[str] | None) -> Job[Hint | None]:
    """Explain why a square is certain, using only these ideas and the flags on proved mines."""
    flags = proof.flags_on(game) - {square}
    try:
        return (yield from explain_job(flagged_only(game, flags), game.mines, square, ideas))
    except TooHard:
        return None


def mistake(
    move: Move, square: Square, reason: Hint | None, game: Game, proof: Provable, step: LessonStep
) -> Reply | None:
    """Explain a move that the numbers rule out at `square`, or return None if no known idea shows that."""
    verdict, blame = _verdict(move, game, proof)
    if authored := step.wrong.get(square) or step.wrong.get(move.square):
        first = _authored(f"{verdict} {authored}", square, game, step, blame)
        return Reply((first, *(reason.beats if reason else ())), mood="mistake")
    if reason is None:
        return None
    marks = Mark("look", (square,)), *([blame] if blame.role == "doubt" else [])
    first, *rest = (beat.with_marks(*marks) for beat in reason.beats)
    return Reply((first.led_by(verdict), *rest), mood="mistake")


def _authored(words: str, square: Square, game: Game, step: LessonStep, *more: Mark) -> Beat:
    """Show an author's reply with the step's own marks, or else with the numbers beside the square."""
    numbers = tuple(at for at in step.show if game.at(at).isdigit()) or _numbers_beside(square, game)
    others = tuple(at for at in step.show if at not in numbers and at != square)
    marks = Mark("clue", numbers), Mark("zone", others, tone=1), Mark("doubt", (square,)), *more
    return Beat.plain(words, *(mark for mark in marks if mark.squares))


def _verdict(move: Move, game: Game, proof: Provable) -> tuple[str, Mark]:
    """What went wrong, and the flags or numbers at fault."""
    if move.kind == "flag" and game.at(move.square) == "F":
        return tr("That flag is on a known mine, so it stays."), Mark("clash", ())
    if move.kind == "flag":
        fits = check_pencil(flagged_only(game, proof.flags_on(game)), {move.square: True})
        broken = tuple(at for at in around(move.square, game.rows, game.cols) if fits.get(at) is False)
        return tr("That square is safe, so the flag comes off."), Mark("clash", broken)
    wrong_flags = tuple(at for at in trusted_flags(game, move) if at not in proof.mines)
    if move.kind != "chord" or not wrong_flags:
        return tr("Boom! That was a mine."), Mark("doubt", wrong_flags)
    return tr("Boom! The chord trusted a wrong flag."), Mark("doubt", wrong_flags)


def _numbers_beside(square: Square, game: Game) -> tuple[Square, ...]:
    return tuple(at for at in around(square, game.rows, game.cols) if game.at(at).isdigit())


def guess(
    move: Move, judgement: Judgement, game: Game, look: Beat | None, step: LessonStep, *, figures: bool
) -> Reply:
    """Explain a move that the numbers neither prove nor rule out. `look` points to a certain move, if any.

    Risks are given as `figures` only to a learner who has met them.
    """
    opened, square = targets(move, game), judgement.square or move.square
    hit = any(holds_mine(game, at) for at in opened)
    if judgement.quality == "refuted":  # The move is wrong by an idea that the learner has not met.
        verdict = _verdict(move, game, Provable(mines=frozenset(trusted_flags(game, move))))[0]
    elif move.kind == "flag":
        verdict = tr("That flag was a guess: nothing proves it yet.")
    elif judgement.risk is None or not figures:
        verdict = tr("Boom! That was a guess.") if hit else tr("Lucky! That was a guess.")
    elif hit:
        verdict = tr("Boom! That was a guess, with a risk of {risk}.", risk=percent_text(judgement.risk))
    else:
        verdict = tr("Lucky! That was a guess, with a risk of {risk}.", risk=percent_text(judgement.risk))
    if look:
        advice = f"{tr('There is no need to guess.')} {look.text}"
    elif move.kind == "flag":
        advice = tr("Keep flags for what you can prove.")
    else:
        advice = tr("A better guess is there to find.")
    if authored := next(filter(None, map(step.wrong.get, [move.square, *opened])), None):
        beat = _authored(f"{verdict} {authored}", square, game, step)
    elif judgement.quality == "poor" and not look:
        line = guess_line(judgement, square)
        return Reply((guess_beat(judgement, square, line),), mood="guess")
    else:
        marks = look.marks if look else (Mark("clue", _numbers_beside(square, game)),)
        beat = Beat.plain(f"{verdict} {advice}", *marks, Mark("doubt", (square,)))
    return Reply((beat,), mood="guess", odds=not look and move.kind != "flag")


def unproved_in_a_test(move: Move, answer: Reply | None) -> Reply:
    """Say that a move was a guess. The `answer` is given only when the board is about to be replaced."""
    doubt = Mark("doubt", (move.square,))
    if answer is None:
        return Reply.note(
            tr("Nothing proves that. In a test a guess costs a life, even a lucky one."), doubt, mood="guess"
        )
    beat = answer.beats[1].led_by(tr("That was a guess. Here is what could be proved."), doubt)
    return Reply((beat, *answer.beats[2:]), mood="guess")


def bad_luck(judgement: Judgement) -> Reply:
    text = tr("Bad luck, not a mistake: no guess was better. That mine is flagged for you.")
    return Reply.note(text, Mark("mine", (judgement.square,) if judgement.square else ()), mood="unlucky")
