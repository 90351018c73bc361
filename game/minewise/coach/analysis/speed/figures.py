"""A game's speed figures as they are shown, each with its explanation."""

from typing import NamedTuple

from minewise.base.i18n import tr, translatable
from minewise.session.figures import Figures

# Each figure has a title and an explanation.
_ABOUT = {
    "bbbv": ("3BV", translatable("How many clicks this board takes without flags or chords.")),
    "speed": (
        "3BV/s",
        translatable("Your speed: the clicks that the board takes (its 3BV), divided by your seconds."),
    ),
    "clicks": (translatable("Your clicks"), translatable("Every click, flag and chord that you made.")),
    "idle": (
        translatable("Clicks that did not help"),
        translatable("They changed nothing, set a wrong flag, or took a flag off."),
    ),
    "efficiency": (
        translatable("Efficiency"),
        translatable(
            "The clicks that the board takes, divided by your clicks. Chords can lift it past 100%."
        ),
    ),
    "estimate": (
        translatable("Estimated time"),
        translatable("What the whole board would have taken at this pace."),
    ),
}


class Statistic(NamedTuple):
    key: str
    title: str
    value: str
    explanation: str


def explanation_of(key: str) -> str:
    return tr(_ABOUT[key][1])


def listed(figures: Figures) -> list[Statistic]:
    """List the figures that are known. Some may be missing, since an older replay holds no clicks."""
    done, whole, estimate = figures.bbbv_done, figures.bbbv, figures.estimated_ms
    values = {
        "bbbv": str(whole) if done == whole else tr("{number} of {total}", number=done, total=whole),
        "speed": _shown(figures.speed, ".2f"),
        "clicks": _shown(figures.clicks),
        "idle": _shown(figures.wasted),
        "efficiency": _shown(figures.efficiency, ".0%"),
        "estimate": "" if estimate is None or figures.won else f"{estimate / 1000:.1f} s",
    }
    return [
        Statistic(key, tr(_ABOUT[key][0]), value, explanation_of(key))
        for key, value in values.items()
        if value
    ]


def _shown(value: float | None, spec: str = "") -> str:
    return "" if value is None else format(value, spec)
