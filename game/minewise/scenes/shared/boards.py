"""Naming and choosing boards."""

from collections.abc import Callable
from typing import Protocol

from minewise.base.i18n import tr, tr_n, translatable
from minewise.engine.game import Game
from minewise.engine.levels import GRADES, LEVEL_TITLES, Level, NumberedBoard
from minewise.scenes.shared.dialogs import Confirm
from minewise.scenes.shared.scene import OpenDialog
from minewise.session.session import Session, fresh_number
from minewise.storage.settings import Settings
from minewise.ui.look import CONTROL, SMALL
from minewise.ui.widgets import Choice, Column, Sized, Space, Text, Widget

_GRADES = {
    "no-guess": translatable("Any"),
    "easy": translatable("Easy"),
    "patterns": translatable("Patterns"),
    "hard": translatable("Hard"),
}
_KINDS = {
    "ordinary": (
        translatable("Classic"),
        translatable("Dealt by chance. Sometimes you must guess, and may lose."),
    ),
    "no-guess": (translatable("No guess"), translatable("Logic alone clears it. You never have to guess.")),
    "fair": (translatable("Fair"), translatable("A guess you had to make is safe. Any other is a mine.")),
}
_GAP = 8
_MANY_MOVES, _LONG_MS = 10, 30_000


class Streaks(Protocol):
    def on_streak(self, category: tuple[str, str]) -> bool: ...


def size_label(board: Level | Game) -> str:
    size = f"{board.rows}×{board.cols}"
    return tr_n("{size}, {n} mine", "{size}, {n} mines", board.mines, size=size)


def level_label(level: Level) -> str:
    return tr(LEVEL_TITLES[level.name]) if level.name in LEVEL_TITLES else size_label(level)


def logic_label(logic: str) -> str:
    """Return the label for one of `storage.records.LOGICS`."""
    if logic in GRADES:
        return tr("No guess: {grade}", grade=tr(_GRADES[logic]))
    return tr(_KINDS[logic][0])


def seconds_label(ms: int) -> str:
    return tr("{seconds} s", seconds=f"{ms // 10 / 100:.2f}")


def new_board(level: Level, settings: Settings, logic: str = "") -> NumberedBoard:
    return NumberedBoard.of_logic(level, fresh_number(), logic or settings.logic, settings.opening_move)


def logic_choice(logic: str, choose: Callable[[str], object]) -> Widget:
    """Build the choice of Classic, No guess or Fair. Its height is steady, so that no button moves."""
    kind, lines = "no-guess" if logic in GRADES else logic, [tr(line) for _, line in _KINDS.values()]
    grades = Choice(
        {grade: tr(label) for grade, label in _GRADES.items()}, logic, choose, key="grade", least=64
    )
    line = Text(tr(_KINDS[kind][1]), size=SMALL, ink="muted", align="centre", room_for=lines)
    above, below = (Sized(Space(), least_height=(CONTROL - _GAP) // 2) for _ in range(2))
    return Column(
        Choice({kind: logic_label(kind) for kind in _KINDS}, kind, choose, key="logic"),
        *((line, grades) if kind == "no-guess" else (above, line, below)),
        gap=_GAP,
    )


def cost_of_leaving(session: Session | None, records: Streaks | None = None) -> str:
    """Word what giving up a game would cost the player, or return "" if it costs nothing.

    Pass the `records` for a game that counts in them.
    """
    if not (session and session.under_way):
        return ""
    board, counts = session.board, not (session.counted or session.saw_mines)
    if records and board and counts and records.on_streak((board.level.name, board.logic)):
        return tr("The game under way will count as played, and end your streak.")
    moves = session.game.moves_made
    worked_at = moves >= _MANY_MOVES or (moves > 1 and session.ms >= _LONG_MS)
    return tr("Your moves on this board will be lost.") if worked_at else ""


def leave_game(open_dialog: OpenDialog, cost: str, action: Callable[[], object]) -> None:
    """Run an action that leaves a game, asking first if leaving has a cost."""
    if cost:
        open_dialog(Confirm(tr("Leave this game?"), cost, tr("Leave it"), action))
    else:
        action()
