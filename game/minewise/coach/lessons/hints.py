"""Hints that work towards a step's goal with its tools."""

from collections.abc import Sequence, Set

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.moves import judge_job
from minewise.coach.judge.provable import Provable, distance, flagged_only, squares_showing
from minewise.coach.lessons.goals import Goal, Win
from minewise.coach.lessons.model import LessonStep
from minewise.coach.lessons.replies import Reply, reason_job
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.hints import hint_job

_COMPARED = 6  # This many of the nearest moves are explained, in search of the easiest.


def plain_hint(step: LessonStep) -> Reply:
    """The hint for a control or a demonstration, where there is nothing to prove."""
    goal = step.goal
    marks = [Mark("look", goal.squares)] if goal.squares else []
    move = goal.turn if isinstance(goal.turn, Move) else None
    words = tr("Just try the framed square.") if move else goal.words(step.tools)
    words = tr("Not that square. Read on first.") if goal.skippable else words
    return Reply((Beat.plain(words, *marks),), mood="hint", move=move)


def guess_hint_job(goal: Goal, game: Game, proof: Provable) -> Job[Reply]:
    """Hint at the goal's own square, which the checker has proved a best guess, or else at the judge's."""
    doubtful = [at for shown in ".F" for at in squares_showing(game, shown) if at not in proof.mines]
    square = next((at for at in goal.squares if goal.guess and at in doubtful), None)
    if square is None:
        judged = yield from judge_job(game, Move("reveal", *doubtful[0]), proof)
        square = (judged.better if judged else None) or doubtful[0]
    words = tr("No guess is better than this one.")
    beats = (
        Beat.plain(tr("No square is sure to be safe. Which is the best guess?")),
        Beat.plain(words, Mark("look", (square,))),
    )
    return Reply(beats, mood="hint", move=Move("flag" if game.at(square) == "F" else "reveal", *square))


def certain_hint_job(
    step: LessonStep, par: Sequence[Move], game: Game, proof: Provable, ideas: Set[str]
) -> Job[Reply | None]:
    """Hint at the next move of the par, or else at the easiest move near the last one."""
    made = [change.move for change in game.history]
    on_par = [move for move in par if move not in made and proof.backs(move, game)]
    if on_par and on_par[0].kind in step.tools:
        return (yield from _move_hint_job(on_par[0], game, proof, ideas))
    near = made[-1].square if made else (game.rows // 2, game.cols // 2)
    return (yield from easiest_job(step, game, proof, near, ideas))


def easiest_job(
    step: LessonStep, game: Game, proof: Provable, near: Square, ideas: Set[str]
) -> Job[Reply | None]:
    """Hint at the easiest provable move that helps, or return None if nothing is provable."""
    if game.layout is None:
        beat = Beat.plain(tr("The first square that you reveal is always safe."), Mark("look", (near,)))
        return Reply((beat,), mood="hint", move=Move("reveal", *near))
    # The learner may have undone what the goal rests on. Any progress then brings it back.
    moves = step.useful_moves(game, proof) or Win().useful_moves(game, proof)
    if not moves:
        return None
    if chords := [move for move in moves if move.kind == "chord"]:
        return (yield from _move_hint_job(chords[0], game, proof, ideas))
    if easiest := (yield from _solvers_choice_job(game, proof, near, ideas)):
        on_the_way = not step.goal.squares and easiest.kind in step.tools and proof.backs(easiest, game)
        if on_the_way or easiest in moves:
            return (yield from _move_hint_job(easiest, game, proof, ideas))
        near = easiest.square
    hints = []
    for move in sorted(moves, key=lambda move: distance(move.square, near))[:_COMPARED]:
        hints.append((yield from _move_hint_job(move, game, proof, ideas)))
    return min(hints, key=lambda hint: (len(hint.beats), len(hint.beat.squares)))


def _move_hint_job(move: Move, game: Game, proof: Provable, ideas: Set[str]) -> Job[Reply]:
    """Say where to look, then why the move is right. An idea not yet met is the last resort."""
    look = Beat.plain(tr("Look closely here."), Mark("look", (move.square,)))
    beats = [look, Beat.plain(tr("The numbers settle this square."), *look.marks)]
    reason = None
    if move.kind == "chord":
        words = tr("This number has all its flags, so a chord reveals its other squares.")
        beats[1] = Beat.plain(words, Mark("clue", (move.square,)))
    else:
        reason = yield from reason_job(game, proof, move.square, ideas)
        if reason := reason or (yield from reason_job(game, proof, move.square, None)):
            beats = [reason.look, *reason.beats]
    if move.kind == "flag" and game.at(move.square) == "F":
        beats.append(Beat.plain(tr("So this flag is wrong, and comes off."), Mark("doubt", (move.square,))))
    return Reply(tuple(beats), mood="hint", move=move, pattern=reason.pattern if reason else "")


def _solvers_choice_job(game: Game, proof: Provable, near: Square, ideas: Set[str]) -> Job[Move | None]:
    position = flagged_only(game, proof.flags_on(game))
    try:
        hint = yield from hint_job(position, game.mines, near, ideas)
        hint = hint or (yield from hint_job(position, game.mines, near))
    except TooHard:
        return None
    return Move(hint.action, *hint.square) if hint else None
