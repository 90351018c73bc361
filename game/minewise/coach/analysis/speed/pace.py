"""How a game's clearing went over time, so that a player can race against it."""

from bisect import bisect_left
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.session.replay import Replay


@dataclass(frozen=True)
class Pace:
    """The progress of one game, with an entry for each move that opened something."""

    times: tuple[int, ...]
    cleared: tuple[float, ...]  # Each entry is the share of the safe squares that was open.

    @classmethod
    def job(cls, replay: Replay) -> Job["Pace"]:
        game = replay.start()
        times, cleared = [0], [game.cleared]
        for number, (ms, move) in enumerate(replay.moves):
            if game.play(move) and game.cleared > cleared[-1]:
                times.append(ms)
                cleared.append(game.cleared)
            if number % 50 == 0:
                yield
        return cls(tuple(times), tuple(cleared))

    def lead_ms(self, cleared: float, ms: int) -> int:
        """Return how far a player is behind this game, which is negative if they are ahead.

        It goes by the squares that are open, since 3BV would tell of mines that are still hidden.
        """
        return ms - self.times[min(bisect_left(self.cleared, cleared), len(self.times) - 1)]
