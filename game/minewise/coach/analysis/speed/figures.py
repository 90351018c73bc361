"""The community's figures as they are shown, each with its explanation."""

from typing import NamedTuple

from minewise.base.i18n import tr, translatable
from minewise.session.figures import Figures

UNKNOWN = "–"

# Each figure's title, and what it is.
_ABOUT = {
    "bbbv": (
        "3BV",
        translatable(
            "The fewest clicks that clear this board with no flags: one for each opening, and one for "
            "each number that no opening reaches."
        ),
    ),
    "speed": (
        "3BV/s",
        translatable(
            "3BV cleared each second. It compares games more fairly than time, since some boards need "
            "more clicks."
        ),
    ),
    "efficiency": (
        translatable("Efficiency"),
        translatable(
            "3BV cleared, divided by all your clicks. Wasted clicks lower it, and good chords can lift it"
            " past 100%."
        ),
    ),
    "estimate": (
        translatable("Estimated time"),
        translatable("What the whole board would have taken at this pace."),
    ),
    "left": (
        translatable("Left clicks"),
        translatable("Every click or tap to open a square, whether or not it did."),
    ),
    "right": (
        translatable("Right clicks"),
        translatable("Every click or tap to set or lift a flag, whether or not it did."),
    ),
    "chords": (
        translatable("Chords"),
        translatable("Every chord, whether or not it opened anything. Both buttons together count as one."),
    ),
    "wasted": (
        translatable("Wasted clicks"),
        translatable(
            "Clicks that changed nothing, and those that set a wrong flag, lifted a flag or set it again."
        ),
    ),
    "throughput": (
        translatable("Throughput"),
        translatable(
            "3BV cleared, divided by the clicks that were not wasted. It is your efficiency had you "
            "wasted none."
        ),
    ),
    "zini": (
        "ZiNi",
        translatable(
            "An estimate of the fewest clicks that clear this board with flags and chords, for someone "
            "who knows every mine."
        ),
    ),
    "openings": (
        translatable("Openings"),
        translatable("The empty areas, each of which opens with one click."),
    ),
    "islands": (
        translatable("Islands"),
        translatable("The groups of numbers that touch no opening, and must be opened square by square."),
    ),
    "path": (
        translatable("Path"),
        translatable("How far the mouse pointer travelled, in pixels at 16 to a square."),
    ),
}


class Statistic(NamedTuple):
    key: str
    title: str
    value: str
    explanation: str


def explanation_of(key: str) -> str:
    return tr(_ABOUT[key][1])


def figure(key: str, value: str | None) -> Statistic:
    title, explanation = map(tr, _ABOUT[key])
    if value is None:
        return Statistic(key, title, UNKNOWN, f"{explanation} {tr('It is unknown for this game.')}")
    return Statistic(key, title, value, explanation)


def listed(figures: Figures, zini: int | None = None) -> list[Statistic]:
    whole, estimate = figures.bbbv, figures.estimated_ms
    values = {
        "bbbv": str(whole) if figures.bbbv_done == whole else f"{figures.bbbv_done}/{whole}",
        "speed": _shown(figures.speed, ".2f"),
        "efficiency": _shown(figures.efficiency, ".0%"),
        "estimate": None if estimate is None else f"{estimate / 1000:.1f} s",
        "left": _shown(figures.left),
        "right": _shown(figures.right),
        "chords": _shown(figures.chords),
        "wasted": _shown(figures.wasted),
        "throughput": _shown(figures.throughput, ".0%"),
        "zini": _shown(zini),
        "openings": _shown(figures.openings),
        "islands": _shown(figures.islands),
        "path": _shown(figures.path, ".0f"),
    }
    return [figure(key, value) for key, value in values.items() if not (key == "estimate" and figures.won)]


def brief(figures: Figures) -> list[Statistic]:
    """For a result card."""
    keys = ("bbbv", "speed", "efficiency") if figures.won else ("bbbv", "speed", "estimate")
    return [shown for shown in listed(figures) if shown.key in keys]


def _shown(value: float | None, spec: str = "") -> str | None:
    return None if value is None else format(value, spec)
