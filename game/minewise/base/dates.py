"""Dates that every system can name. Windows has no local time before 1970 or after the year 3000."""

import time

EARLIEST, LATEST = 2 * 86_400, 32_500_000_000  # The limits are Unix seconds, with room for any time zone.


def local_time(at: float) -> time.struct_time:
    """Return the local time, or the nearest date that can be named if the clock was absurd."""
    return time.localtime(min(max(at, 0), LATEST))
