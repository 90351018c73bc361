"""What the coach says about a move that is refused or taken back."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.judge.moves import Judgement, trusted_flags
from minewise.coach.judge.provable import Provable, flagged_only, holds_mine, nearest, targets
from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move
from minewise.session.aids import Telling
from minewise.solver.errors import unless_too_hard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.hints import Hint, explain_job
from minewise.solver.words.phrases import percent_text, spelt

ReplyMood = Literal["note", "praise", "hint", "mistake", "guess", "unlucky"]

_TOOLS = {
    "reveal": translatable("This step is for revealing. To reveal a square, {reveal}."),
    "flag": translatable("This step is for flags. To flag a square, {flag}."),
    "chord": translatable("This step is for chords. To chord, {chord}."),
}


@dataclass(frozen=True)
class Reply(Telling):
    """The coach's reply to a turn, as beats whose text may hold placeholders such as {flag}."""

    mood: ReplyMood = "note"
    move: Move | None = None  # A hint plays this move after its last beat.
    pattern: str = ""  # The reply's reason uses this pattern.

    @classmethod
    def note(cls, text: str, *marks: Mark, mood: ReplyMood = "note") -> "Reply":
        return cls((Beat.plain(text, *marks),), mood=mood)


def wrong_tool(step: LessonStep) -> Reply:
    return Reply.note(_tool_words(step))


def right_with_other_tool(step: LessonStep) -> Reply:
    return Reply((Beat.plain(tr("That is right too.")), Beat.plain(_tool_words(step))), mood="praise")


def _tool_words(step: LessonStep) -> str:
    by_chords = not step.goal.squares and "chord" in step.tools and "reveal" not in step.tools
    return tr(_TOOLS["chord" if by_chords else step.tool])


def also_right() -> Reply:
    return Reply.note(tr("That is right too. There is more to find."), mood="praise")


def why_nothing_happened(move: Move, game: Game, step: LessonStep) -> Reply | None:
    shown = game.at(move.square)
    if move.kind == "reveal" and shown == "F":
        return Reply.note(tr("A flag protects its square. To take the flag off, {flag}."))
    near = [game.at(square) for square in around(move.square, game.rows, game.cols)]
    if move.kind != "chord" or "chord" not in step.tools or not shown.isdigit() or "." not in near:
        return None
    text = tr_n(
        "To chord, this {number} must touch exactly one flag.",
        "To chord, this {number} must touch exactly {count} flags.",
        int(shown),
        number=shown,
        count=spelt(int(shown)),
    )
    return Reply.note(text, Mark("clue", (move.square,)))


def reason_job(game: Game, proof: Provable, square: Square, ideas: Set[str] | None) -> Job[Hint | None]:
    """Explain why a square is certain, using only these ideas and the flags on proved mines."""
    flags = proof.flags_on(game) - {square}
    return unless_too_hard(explain_job(flagged_only(game, flags), game.mines, square, ideas))


def mistake(move: Move, square: Square, reason: Hint | None, game: Game, step: LessonStep) -> Reply | None:
    """Explain a move that the numbers rule out at `square`, or return None if no known idea shows that."""
    verdict = _verdict(move, square, game)
    beats = _authored([square, move.square], step, verdict)
    if square in step.parts[-1].mines and not beats:  # The step draws that mine, so it needs no proof.
        return Reply.note(tr("Boom! That is the mine that we found. Leave it covered."), mood="mistake")
    beats += reason.beats if reason else ()
    pattern = reason.pattern if reason else ""
    return Reply((verdict, *beats), mood="mistake", pattern=pattern) if beats else None


def _authored(squares: list[Square], step: LessonStep, verdict: Beat) -> list[Beat]:
    """The author's own reply about one of these squares, if there is one."""
    words = next(filter(None, map(step.wrong.get, squares)), None)
    return [Beat.plain(str(words), *verdict.marks)] if words else []


def _verdict(move: Move, square: Square, game: Game) -> Beat:
    """Say what went wrong, and mark the square or the flags at fault."""
    if move.kind == "flag" and game.at(move.square) == "F":
        return Beat.plain(tr("That flag is on a known mine, so it stays."), Mark("known", (square,)))
    if move.kind == "flag":
        return Beat.plain(tr("That square is safe, so the flag comes off."), Mark("doubt", (square,)))
    mine = Mark("mine", (square,) if holds_mine(game, square) else ())
    wrong = tuple(at for at in trusted_flags(game, move) if not holds_mine(game, at))
    if not wrong:
        return Beat.plain(tr("Boom! That was a mine."), mine)
    return Beat.plain(tr("Boom! This flag was wrong, so that mine was revealed."), Mark("doubt", wrong), mine)


def guess(
    move: Move, judgement: Judgement, game: Game, look: Beat | None, step: LessonStep, *, figures: bool
) -> Reply:
    """Explain a move that the numbers neither prove nor rule out. `look` points to a certain move, if any.

    Risks are given as `figures` only to a learner who has met them.
    """
    opened, square = targets(move, game), judgement.square or move.square
    hit, doubt = any(holds_mine(game, at) for at in opened), Mark("doubt", (square,))
    if judgement.quality == "refuted":  # The move is wrong by an idea that the learner has not met.
        verdict = _verdict(move, square, game)
    elif move.kind == "flag":
        verdict = Beat.plain(tr("That flag was a guess: nothing proves it yet."), doubt)
    elif judgement.quality == "poor" and not look:
        verdict = _beside_a_better_guess(judgement, square, step)
    elif judgement.risk is None or not figures:
        verdict = Beat.plain(tr("Boom! That was a guess.") if hit else tr("Lucky! That was a guess."), doubt)
    else:
        words = tr("Boom! That guess risked {risk}.") if hit else tr("Lucky! That guess risked {risk}.")
        verdict = Beat.plain(words.format(risk=percent_text(judgement.risk)), doubt)
    beats = [verdict, *_authored([move.square, *opened], step, verdict)]
    if look and len(beats) == 1:
        beats = [Beat.plain(f"{verdict.text} {tr('There is no need to guess.')}", *verdict.marks), look]
    return Reply(tuple(beats), mood="guess")


def _beside_a_better_guess(judgement: Judgement, square: Square, step: LessonStep) -> Beat:
    """Compare a guess with a better one: by risk, or by chance of winning if the step names its answer."""
    better, own, best = judgement.better or square, judgement.risk, judgement.best_risk
    words = tr("That square risks {own}. The framed one is a better guess, at {best}.")
    if judgement.chances and not step.goal.squares:
        best = min(judgement.chances.of.values())
        better = nearest(judgement.chances.at(best), square)
    elif step.goal.guess and judgement.win_chance is not None and judgement.best_win_chance is not None:
        own, best = judgement.win_chance, judgement.best_win_chance
        better = next(iter(step.goal.squares), better)  # The checker has proved that square a best guess.
        words = tr("That guess wins {own} of the time. The framed one wins {best}.")
    figures = {"own": percent_text(own or 0), "best": percent_text(best)}
    marks = Mark("odds", (square,), 0, figures["own"]), Mark("odds", (better,), 1, figures["best"])
    return Beat.plain(words.format(**figures), *marks, Mark("look", (better,)))


def unproved_in_a_test(move: Move, answer: Reply | None) -> Reply:
    """Say that a move was a guess. The `answer` is given only when the board is about to be replaced."""
    doubt = Mark("doubt", (move.square,))
    if answer is None:
        words = tr("Nothing proves that. In a test a guess costs a life, even a lucky one.")
        return Reply.note(words, doubt, mood="guess")
    verdict = Beat.plain(tr("That was a guess. Here is what could be proved."), doubt)
    return Reply((verdict, *answer.beats[1:]), mood="guess", pattern=answer.pattern)


def bad_luck(judgement: Judgement) -> Reply:
    text = tr("Bad luck, not a mistake: no guess was better. That mine is flagged for you.")
    return Reply.note(text, Mark("mine", (judgement.square,) if judgement.square else ()), mood="unlucky")
