"""The odds on every cover, kept up with the game."""

from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.solver.odds import Odds


class OddsOverlay:
    def __init__(self) -> None:
        self.wanted = False
        self.odds: Odds | None = None
        self.complete = True  # Past the work limit, only proved squares have odds.
        self._position = b""

    def outdated_by(self, game: Game) -> bool:
        """If so the odds are dropped, and `update_job` is to be run in place of any that is running."""
        # Flags are ignored, so setting one needs no new sums.
        position = bytes(game.cells).replace(b"F", b".") if self.wanted and not game.finished else b""
        if position == self._position:
            return False
        self._position, self.odds = position, None
        return True

    def update_job(self, game: Game) -> Job[None]:
        if self._position and game.layout:
            from minewise.solver.advice import overlay_job

            overlay = yield from overlay_job(game.position(), game.mines)
            self.odds, self.complete = overlay.odds, overlay.complete
