"""A lesson's turns as text, for storing a lesson under way, and the migration of version 1's presses."""

import re
from collections.abc import Iterator
from typing import cast

from minewise.coach.lessons.attempt import Attempt
from minewise.engine.moves import KINDS, Kind, Move
from minewise.session.controller import Hinted, Turn, Use, turn_named
from minewise.session.session import Session

TimedTurn = tuple[int, Turn]

_TURN = re.compile(r"(\d{1,10}) (hinted )?([a-z-]+)(?: (\d{1,3}) (\d{1,3}))?")


def write_turns(session: Session) -> str:
    """For example, "0 next,0 reveal 4 4,2150 new-hint,3020 more,4100 hinted flag 2 3"."""
    return ",".join(f"{entry.ms} {_text_of(entry.detail)}" for entry in session.log if entry.what == "turn")


def read_turns(text: str, attempt: Attempt) -> Iterator[TimedTurn]:
    """The text comes from a file, so whatever is no turn on this board is left out."""
    for match in filter(None, map(_TURN.fullmatch, text.split(","))):
        ms, hinted, name, row, col = match.groups()
        if row is None:
            yield int(ms), turn_named(name)
        elif name in KINDS and int(row) < attempt.game.rows and int(col) < attempt.game.cols:
            yield int(ms), (Hinted if hinted else Move)(cast(Kind, name), int(row), int(col))


def read_presses(text: str, attempt: Attempt) -> Iterator[TimedTurn]:
    """The turns that version 1's presses stood for. Take each turn before asking for the next.

    That version stored no times, and stored "hint" for every press of Hint, so which press played the move
    depends on how many pages its hints had. They are counted here, since hints may be told differently now.
    """
    pages_left, ignored = 0, None
    for press in text.split(","):
        reply = attempt.reply
        if press == "why":
            pages_left = max(pages_left + len(reply.proof if reply else ()) - 1, 0)
            ignored = attempt.double_tap or ignored  # Why? did not end the guard against a double tap.
            yield 0, Use("more")
            continue
        if press != "hint":
            for ms, turn in read_turns(f"0 {press}", attempt):
                if not (isinstance(turn, Move) and turn.square == ignored):
                    yield ms, turn
        elif reply and pages_left:
            pages_left -= 1
            yield 0, Use("more")
        elif reply and reply.mood == "hint":
            yield 0, Hinted(*reply.move) if reply.move else Use("hint")
        else:
            yield 0, Use("new-hint")
            pages_left = _pages_after_the_first(attempt)
        ignored = None
        if press != "hint" and attempt.reply is not reply:
            pages_left = 0


def _pages_after_the_first(attempt: Attempt) -> int:
    """In version 1, a hint had a page for its reason, and another if a wrong flag had to come off."""
    move = attempt.reply and attempt.reply.move
    if not move or attempt.goal.turn or attempt.game.layout is None:
        return 0
    return 1 + (move.square in attempt.proof.safe and move.kind == "flag")


def _text_of(turn: Turn) -> str:
    if not isinstance(turn, Move):
        return turn.control
    return f"{'hinted ' if isinstance(turn, Hinted) else ''}{turn.kind} {turn.row} {turn.col}"
