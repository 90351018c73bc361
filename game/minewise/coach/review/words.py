"""Times and patterns, as the coach writes them."""

from minewise.base.i18n import tr
from minewise.solver.patterns import PATTERNS


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def pattern_title(pattern: str) -> str:
    return tr(PATTERNS[pattern].title)
