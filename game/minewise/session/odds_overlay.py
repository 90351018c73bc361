"""The odds on every cover, kept up with the game."""

from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.solver.odds import Odds


class OddsOverlay:
    def __init__(self) -> None:
        self.wanted = False
        self.odds: Odds | None = None
        self.complete = True  # Past the work limit, only proved squares have odds.
        self._position, self._fair = b"", False

    def outdated_by(self, game: Game, fair: bool) -> bool:
        """Drop odds that no longer fit the game, and return True if `update_job` must run anew."""
        # Flags are ignored, so setting one needs no new sums.
        position = bytes(game.cells).replace(b"F", b".") if self.wanted and not game.finished else b""
        if (position, fair) == (self._position, self._fair):
            return False
        self._position, self._fair, self.odds = position, fair, None
        return True

    def update_job(self, game: Game) -> Job[None]:
        if self._position and game.layout:
            from minewise.solver.advice import overlay_job

            overlay = yield from overlay_job(game.position(), game.mines)
            self.odds, self.complete = overlay.odds, overlay.complete
            if self._fair:  # Chance decides nothing on a Fair board, so only what is proved is shown.
                self.odds = [[risk if risk in (0, 1) else None for risk in row] for row in overlay.odds]
