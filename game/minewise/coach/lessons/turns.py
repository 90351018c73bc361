"""A lesson's turns as text, for storing a lesson under way, and the migration of version 1's presses."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product
from typing import cast

from minewise.coach.lessons.attempt import Attempt
from minewise.engine.moves import KINDS, Kind, Move
from minewise.session.controller import Hinted, Turn, Use, turn_named
from minewise.session.session import Session

TimedTurn = tuple[int, Turn]
Reading = Callable[[Attempt], Iterator[TimedTurn]]

# Only the migration reads this table. In version 1 a pattern's proof had three pages, unless it is listed
# here.
_PROOF_PAGES = {
    "all-safe": 2,
    "all-mines": 2,
    "overlap": 2,
    "count": 2,
    "1-3-1 corner": 5,
    "2-2-2 corner": 5,
    "suppose": 5,
}
_EXTRA_PAGES = (0, 1, 2, 3, -1)
_TURN = re.compile(r"(\d{1,10}) (hinted )?([a-z-]+)(?: (\d{1,3}) (\d{1,3}))?")


def write_turns(session: Session) -> str:
    """Write a session's turns as text, like "0 next,0 reveal 4 4,2150 new-hint,4100 hinted flag 2 3"."""
    return ",".join(f"{entry.ms} {_text_of(entry.detail)}" for entry in session.log if entry.what == "turn")


def read_turns(text: str, attempt: Attempt) -> Iterator[TimedTurn]:
    """Read turns from text. The text comes from a file, so anything that is no turn here is left out."""
    for match in filter(None, map(_TURN.fullmatch, text.split(","))):
        ms, hinted, name, row, col = match.groups()
        if row is None:
            yield int(ms), turn_named(name)
        elif name in KINDS and int(row) < attempt.game.rows and int(col) < attempt.game.cols:
            yield int(ms), (Hinted if hinted else Move)(cast(Kind, name), int(row), int(col))


def readings_of_presses(text: str) -> Iterator[Reading]:
    """The ways to read version 1's presses as turns, the likeliest first.

    That version stored no times, and stored "hint" for every press of Hint, so which press played the move
    depends on how many beats its explanations had. The proofs behind "Why?" varied a little, so
    each reading assumes other lengths, and the stored checksum of the board tells which is right.
    """
    for extra_beats in product(_EXTRA_PAGES, repeat=min(text.count("why"), 2)):
        yield partial(_read_presses, text, cycle(extra_beats))


def _read_presses(text: str, extra_beats: Iterator[int], attempt: Attempt) -> Iterator[TimedTurn]:
    """Yield the presses as turns. Take each before asking for the next, since Hint depends on the last."""
    beats_left, ignored = 0, None
    for press in text.split(","):
        reply = attempt.reply
        if press == "why":
            usual = _PROOF_PAGES.get(reply.pattern if reply else "", 3)
            beats_left = (beats_left or usual + next(extra_beats)) - 1
            ignored = attempt.double_tap or ignored  # In version 1, Why? left the double-tap guard on.
            yield 0, Use("more")
            continue
        if press != "hint":
            for ms, turn in read_turns(f"0 {press}", attempt):
                refused = isinstance(turn, Move) and turn.square in (ignored, attempt.double_tap)
                yield ms, Use("back") if refused else turn
        elif reply and beats_left:
            beats_left -= 1
            yield 0, Use("more")
        elif reply and reply.mood == "hint":
            yield 0, Hinted(*reply.move) if reply.move else Use("hint")
        else:
            yield 0, Use("new-hint")
            beats_left = _beats_after_the_first(attempt)
        ignored = None
        if press != "hint" and attempt.reply is not reply:
            beats_left = 0


def _beats_after_the_first(attempt: Attempt) -> int:
    """Count a version 1 hint's later beats: one for its reason, and one if a wrong flag had to come off."""
    move = attempt.reply and attempt.reply.move
    if not move or attempt.goal.turn or attempt.game.layout is None:
        return 0
    return 1 + (move.square in attempt.proof.safe and move.kind == "flag")


def _text_of(turn: Turn) -> str:
    if not isinstance(turn, Move):
        return turn.control
    return f"{'hinted ' if isinstance(turn, Hinted) else ''}{turn.kind} {turn.row} {turn.col}"
