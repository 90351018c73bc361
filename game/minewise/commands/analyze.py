"""`minewise analyze FILE`: a position's hint and odds."""

import argparse
import json
import sys
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.engine.game import Game
from minewise.engine.grid import Grid, column_name, square_name
from minewise.solver.advice import advice_job, percent_text
from minewise.solver.clashes import total_in_words
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.guessing import guess_job
from minewise.solver.hints import Hint, hint_job
from minewise.solver.odds import Odds, odds_job
from minewise.storage.formats import read_file
from minewise.storage.formats.imported import plain


def run(args: argparse.Namespace) -> int:
    name = plain(args.file, 4096)
    position, mines = _read_position(Path(args.file), name)
    taken = total_in_words(mines, "".join(position).count("F"))
    try:
        odds = finish(odds_job(position, mines))
        hint = finish(hint_job(position, mines))
        guess = None if hint or not args.json else finish(guess_job(position, mines))
    except Contradiction:
        advice = finish(advice_job(position, mines))
        reason = " ".join(beat.spoken for beat in (advice.look, *advice.beats))
        raise InputError(f"{name}: {reason} ({taken})") from None
    except TooHard:
        text = tr("This position is too tangled for exact odds within the work limit.")
        if (advice := finish(advice_job(position, mines))).move:
            text = " ".join([text, *(beat.spoken for beat in advice.beats)])
        raise InputError(f"{name}: {text}") from None
    if args.json:
        hint_keys = "action", "square", "clues", "pattern", "text"
        guess_keys = "square", "risk", "win_chance", "text"
        found = {"probabilities": odds, "hint": _pick(hint, hint_keys), "guess": _pick(guess, guess_keys)}
        print(json.dumps(found))
        if "F" in "".join(position):  # Without flags, the total and the counter are the same.
            print(f"{name}: {taken}", file=sys.stderr)
    else:
        print(_report(position, mines, odds, hint, taken))
    return 0


def _read_position(path: Path, name: str) -> tuple[Grid, int]:
    found = read_file(path)
    for note in found.notes:
        print(f"{name}: {note}", file=sys.stderr)
    if found.position:
        return found.position, found.mines
    if found.replay:
        raise InputError(tr("{file}: this is a replay, not a position; use minewise review", file=name))
    if not (found.layout and found.opening):
        text = tr(
            "{file}: this is a layout; a position has a line such as “mines: 10” and open numbers", file=name
        )
        raise InputError(text)
    game = Game.from_layout(found.layout)
    game.reveal(*found.opening)
    return game.position(), found.mines


def _pick(found: object, names: tuple[str, ...]) -> dict[str, object] | None:
    return {name: getattr(found, name) for name in names} if found else None


def _report(position: Grid, mines: int, odds: Odds, hint: Hint | None, taken: str) -> str:
    if hint:
        words = tr(
            "Hint: flag {square} ({pattern})"
            if hint.action == "flag"
            else "Hint: reveal {square} ({pattern})"
        )
        heading, beats = words.format(square=square_name(hint.square), pattern=hint.pattern), hint.beats
    else:
        advice = finish(advice_job(position, mines))
        heading, beats = advice.look.spoken, advice.beats
    reason = [f"  {beat.spoken}" for beat in beats]
    return "\n".join([heading, *reason, "", f"{taken}.", tr("Chance of a mine:"), *_table(position, odds)])


def _table(position: Grid, odds: Odds) -> list[str]:
    lines = [["", *map(column_name, range(len(position[0])))]]
    for number, (row, chances) in enumerate(zip(position, odds, strict=True), 1):
        squares = zip(row, chances, strict=True)
        lines.append(
            [str(number), *(shown if p is None or shown in "F*" else percent_text(p) for shown, p in squares)]
        )
    return ["".join(f"{cell:>5}" for cell in line) for line in lines]
