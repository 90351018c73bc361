"""What the coach says about a move that is refused or taken back."""

from dataclasses import dataclass
from typing import Literal

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.judge import Judgement, trusted_flags
from minewise.coach.lessons.goals import unmet_squares
from minewise.coach.lessons.model import LessonStep
from minewise.coach.provable import Provable, flagged_only, targets
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move
from minewise.session.aids import Pager
from minewise.solver.advice import percent_text
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Mark, Page, Span
from minewise.solver.hints import Hint, explain_job
from minewise.solver.pencil import check_pencil

Mood = Literal["note", "praise", "hint", "mistake", "guess", "unlucky"]

_GOALS = {
    "reveal": translatable("Open the squares that you can prove safe."),
    "flag": translatable("Flag the mines that you can prove."),
    "unflag": translatable("Take off the flags that you can prove wrong."),
    "chord": translatable("Chord the numbers that have all their flags."),
    "win": translatable("Clear the board."),
    "move": translatable("Make a move that you can prove."),
    "next": translatable("To go on, {next}."),
    "undo": translatable("To take a move back, {undo}."),
    "redo": translatable("To play it again, {redo}."),
    "hint": translatable("For help, {hint} until the move is played."),
    "restart": translatable("To start the board again, {restart}."),
    "scroll": translatable("To see the rest of the board, {scroll}."),
    "zoom": translatable("To change the size of the squares, {zoom}."),
}
_TOOLS = {
    "reveal": translatable("This step is for opening squares. To open one, {reveal}."),
    "flag": translatable("This step is for flags. To flag a square, {flag}."),
    "chord": translatable("This step is for chords. To chord, {chord}."),
}


@dataclass(frozen=True)
class Reply(Pager):
    """Its text may hold control placeholders."""

    mood: Mood = "note"
    move: Move | None = None  # What a hint plays after its last page.
    odds: bool = False  # Whether to show them: the question was which guess is best.

    @classmethod
    def note(cls, text: str, *marks: Mark, mood: Mood = "note") -> "Reply":
        return cls((Page.plain(text, *marks),), mood=mood)


def goal_words(step: LessonStep) -> str:
    return tr("Open the safest square.") if step.guess and step.goal != "win" else tr(_GOALS[step.goal])


def wrong_tool(step: LessonStep) -> Reply:
    return Reply.note(_tool_words(step))


def right_with_other_tool(step: LessonStep) -> Reply:
    return Reply.note(f"{tr('That is provably right too.')} {_tool_words(step)}", mood="praise")


def _tool_words(step: LessonStep) -> str:
    by_chords = not step.squares and "chord" in step.tools and "reveal" not in step.tools
    return tr(_TOOLS["chord" if by_chords else step.tool])


def also_right(move: Move, step: LessonStep, game: Game) -> Reply | None:
    """For a provable move that the step did not ask for. A flag is on the way to most goals."""
    left = unmet_squares(step, game)
    near = {*left, *(at for square in left for at in around(square, game.rows, game.cols))}
    wanted = near if step.goal == "chord" else set(left)
    if (move.kind == "flag" and step.goal != "flag") or not left:
        return None
    if not wanted.isdisjoint([move.square, *targets(move, game)]):
        return None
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


def reason_job(game: Game, proof: Provable, square: Square) -> Job[Hint | None]:
    """Why a square is certain, leaning only on the flags that stand on proved mines."""
    flags = proof.flags_on(game) - {square}
    try:
        return (yield from explain_job(flagged_only(game, flags), game.mines, square))
    except TooHard:
        return None


def mistake_job(
    move: Move, judgement: Judgement, game: Game, proof: Provable, step: LessonStep
) -> Job[Reply]:
    """The reply to a move that the numbers rule out."""
    square = judgement.square or move.square
    verdict, blame = _verdict(move, game, proof)
    reason = yield from reason_job(game, proof, square)
    pages = reason.pages if reason else ()
    authored = step.wrong.get(square) or step.wrong.get(move.square)
    if len(pages) == 1 and not authored:
        page = pages[0]
        doubts = [blame] if blame.role == "doubt" and blame.squares else []
        return Reply((Page((Span(f"{verdict} "), *page.spans), (*page.marks, *doubts)),), mood="mistake")
    # An author argues from the numbers beside the square. The solver may have found another way.
    clues = (_numbers_beside(square, game) if authored else ()) or (reason.clues if reason else ())
    cause = str(authored or _ruled_out_by(reason))
    marks = Mark("clue", tuple(at for at in clues if at not in blame.squares)), blame
    first = Page.plain(f"{verdict} {cause}".strip(), *(mark for mark in marks if mark.squares))
    return Reply((first, *pages), mood="mistake")


def _ruled_out_by(reason: Hint | None) -> str:
    if reason is None:
        return tr("The numbers settle this square.")
    if reason.pattern == "count":
        return tr("The mine counter rules that move out.")
    clues = reason.clues
    return tr_n(
        "The marked number rules that move out.", "The marked numbers rule that move out.", len(clues)
    )


def _verdict(move: Move, game: Game, proof: Provable) -> tuple[str, Mark]:
    """What went wrong, and the flags or numbers at fault."""
    if move.kind == "flag" and game.at(move.square) == "F":
        return tr("That flag is on a known mine, so it stays."), Mark("clash", ())
    if move.kind == "flag":
        fits = check_pencil(flagged_only(game, proof.flags_on(game)), {move.square: True})
        broken = tuple(at for at in around(move.square, game.rows, game.cols) if fits.get(at) is False)
        return tr("That square is safe, so the flag comes off."), Mark("clash", broken)
    if move.kind != "chord":
        return tr("Boom! That was a mine."), Mark("doubt", ())
    wrong_flags = tuple(at for at in trusted_flags(game, move) if at not in proof.mines)
    return tr("Boom! The chord trusted a wrong flag."), Mark("doubt", wrong_flags)


def _numbers_beside(square: Square, game: Game) -> tuple[Square, ...]:
    return tuple(at for at in around(square, game.rows, game.cols) if game.at(at).isdigit())


def guess(move: Move, judgement: Judgement, game: Game, look: Page | None, step: LessonStep) -> Reply:
    """For a move that the numbers neither prove nor rule out. `look` points to a certain one, if any."""
    opened = targets(move, game)
    if move.kind == "flag":
        verdict = tr("That flag was a guess: nothing proves it yet.")
    elif judgement.risk is None:
        verdict = tr("That was a guess.")
    elif game.layout and any(game.layout[row][col] == "*" for row, col in opened):
        verdict = tr("Boom! That was a guess, with a risk of {risk}.", risk=percent_text(judgement.risk))
    else:
        verdict = tr("Lucky! That was a guess, with a risk of {risk}.", risk=percent_text(judgement.risk))
    if look:
        advice = f"{tr('There is no need to guess.')} {look.text}"
    elif move.kind == "flag":
        advice = tr("Keep flags for what you can prove.")
    else:
        advice = tr("The best guess risks {risk}.", risk=percent_text(judgement.best_risk))
    authored = next(filter(None, map(step.wrong.get, [move.square, *opened])), None)
    beside = _numbers_beside(judgement.square or move.square, game)
    marks = look.marks if look and not authored else (Mark("clue", beside),) if beside else ()
    return Reply((Page.plain(f"{verdict} {authored or advice}", *marks),), mood="guess", odds=not look)


def bad_luck(judgement: Judgement) -> Reply:
    text = tr("Bad luck, not a mistake: no guess was better. That mine is flagged for you.")
    return Reply.note(text, Mark("mine", (judgement.square,) if judgement.square else ()), mood="unlucky")
