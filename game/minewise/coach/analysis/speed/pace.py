"""How a game's clearing went over time, to draw it and to race against it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.engine.bbbv import needed_reveals
from minewise.session.replay import Replay


@dataclass(frozen=True)
class Pace:
    """The three lists have an entry for each move that opened something."""

    times: tuple[int, ...]
    bbbv: tuple[int, ...]  # Cleared so far.
    cleared: tuple[float, ...]  # The share of the safe squares that is open.
    whole: int  # The board's 3BV.

    @classmethod
    def job(cls, replay: Replay) -> Job["Pace"]:
        game = replay.start()
        needed = set(needed_reveals(game.under, game.rows, game.cols))
        done = sum(chr(game.cells[index]).isdigit() for index in needed)
        times, bbbv, cleared = [0], [done], [game.cleared]
        for number, (ms, move) in enumerate(replay.moves):
            step = game.play(move)
            if step and game.cleared > cleared[-1]:
                times.append(ms)
                bbbv.append(bbbv[-1] + len(needed.intersection(step.indexes)))
                cleared.append(game.cleared)
            if number % 50 == 0:
                yield
        return cls(tuple(times), tuple(bbbv), tuple(cleared), len(needed))

    def bbbv_at(self, ms: float) -> int:
        return self.bbbv[max(bisect_right(self.times, ms) - 1, 0)]

    def lead_ms(self, cleared: float, ms: int) -> int:
        """How far behind this game a player is, or below 0 ahead of it.

        It goes by the squares that are open, since 3BV would tell of mines that are still hidden.
        """
        return ms - self.times[min(bisect_left(self.cleared, cleared), len(self.times) - 1)]
