"""How a recorded game is put into words."""

from collections.abc import Callable

from minewise.base.i18n import tr, translatable
from minewise.scenes.shared.boards import seconds_label
from minewise.storage.records import GameRecord

Opener = Callable[[GameRecord], object]

VERDICTS: dict[str, str] = {
    "provable_mine": translatable("Revealed a sure mine"),
    "needless_guess": translatable("A needless guess"),
    "poor_guess": translatable("Missed a better guess"),
    "bad_luck": translatable("Bad luck on a forced guess"),
}
MEASURE_TITLES = {
    "time": translatable("Time"),
    "speed": translatable("3BV a second"),
    "efficiency": translatable("Efficiency"),
}


def value_of(measure: str, value: float) -> str:
    if measure == "time":
        return seconds_label(round(value * 1000))
    return f"{value:.2f} 3BV/s" if measure == "speed" else f"{value:.0%}"


def brief_value(measure: str, value: float) -> str:
    """Word a value shortly, for a chart's scale."""
    if measure == "efficiency":
        return f"{value:.0%}"
    number = f"{round(value, 2 if value < 10 else 1):g}"
    return tr("{seconds} s", seconds=number) if measure == "time" else number


def notes_on(game: GameRecord, flags: bool = True) -> list[str]:
    """List what sets a win apart. Nothing is said about fields that an older record lacks."""
    notes = (
        (game.paused, tr("paused")),
        (game.opening_move is False, tr("no Opening Move")),
        (game.quick_flags, tr("Quick Flags")),
        (flags and game.flagged is False, tr("no flags")),
    )
    return [note for holds, note in notes if holds]
