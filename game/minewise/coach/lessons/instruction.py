"""An author's words and marks for a step, as beats."""

import re
from collections.abc import Collection
from dataclasses import replace

from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.solver.explanation import Beat, Mark, Span

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def step_beats(step: LessonStep, game: Game, par: int, numbers: Collection[Square]) -> list[Beat]:
    """Make a step's beats. Only the `numbers` open as the step began are ringed, as the words mean those."""
    beats = [_beat(part, game, par, numbers) for part in step.parts]
    # Squares that the learner has to find must not be faded while they look for them.
    if par or step.goal.open_ended or not set(beats[-1].squares).issuperset(step.goal.squares):
        beats[-1] = replace(beats[-1], dim=False)
    return beats


def _beat(part: LessonStep, game: Game, par: int, numbers: Collection[Square]) -> Beat:
    """Make one beat, in which numbers get a ring, squares to play a frame, and other covers a tint."""
    goal = part.goal
    played = goal.framed(part.show)
    to_play = goal.unmet(game) if goal.squares else played
    covered = [at for at in part.show if not game.at(at).isdigit()]
    clues = [at for at in dict.fromkeys(part.show + part.less) if at in numbers and at not in covered]
    framed = tuple(at for at in covered if at in played and at in to_play)
    proved = () if goal.guess or goal.demo else framed  # Proved squares are drawn as a hint draws them.
    near = {at for clue in clues for at in around(clue, game.rows, game.cols)}
    lit = sorted(at for at in near if not game.at(at).isdigit())
    zones = [
        zone._replace(squares=tuple(at for at in zone.squares if not game.at(at).isdigit()))
        for zone in part.holds
    ]
    marks = [
        *(Mark("clue", (at,), part.tone, _still_needed(at, game) * (at in part.less)) for at in clues),
        *(zone for zone in zones if len(zone.squares) > 1),
        Mark("zone", tuple(at for at in covered if at not in played), tone=1),
        Mark("look", framed),
        Mark("mine", _unflagged(game, *part.mines, *(proved if goal.name == "flag" else ()))),
        Mark("safe", _unflagged(game, *part.safe, *(proved if goal.name == "reveal" else ()))),
        Mark("known", tuple(at for at in lit if game.at(at) == "F" and at not in part.show)),
        Mark("lit", tuple(lit)),
    ]
    spans = _spans(str(part.say) or goal.words(part.tools, par), zones)
    clue = clues[0] if len(clues) == 1 else None
    return Beat(spans, tuple(mark for mark in marks if mark.squares), dim=bool(lit), clue=clue)


def _unflagged(game: Game, *squares: Square) -> tuple[Square, ...]:
    return tuple(at for at in dict.fromkeys(squares) if game.at(at) == ".")


def _spans(words: str, zones: list[Mark]) -> tuple[Span, ...]:
    """Give the words in square brackets the colours of the zones, matching them up from the last."""
    pieces = _BRACKETED.split(words)
    if not 0 < (pointers := len(pieces) // 2) <= len(zones):
        return (Span(words),)
    tones = (zone.tone for zone in zones[-pointers:])
    return tuple(Span(text, next(tones) if n % 2 else None) for n, text in enumerate(pieces) if text)


def _still_needed(number: Square, game: Game) -> str:
    flags = sum(game.at(at) == "F" for at in around(number, game.rows, game.cols))
    need = int(game.at(number)) - flags
    return str(need) if need > 0 and flags else ""
