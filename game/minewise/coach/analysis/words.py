"""Times, patterns and squares, as the coach writes them."""

import time

from minewise.base.dates import local_time
from minewise.base.i18n import tr_n


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def day(at: float) -> str:
    return time.strftime("%Y-%m-%d", local_time(at))


def wait(seconds: float) -> str:
    """Word a rough length of time, such as "3 days"."""
    if seconds < 3600:
        return tr_n("{n} minute", "{n} minutes", max(1, round(seconds / 60)))
    if seconds < 23 * 3600:
        return tr_n("{n} hour", "{n} hours", round(seconds / 3600))
    return tr_n("{n} day", "{n} days", round(seconds / 86_400))
