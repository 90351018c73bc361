"""Playing recorded games without end, as the checks need."""

import random
from pathlib import Path

from autopilot import Autopilot
from minewise.engine.levels import Level, NumberedBoard
from minewise.session.session import Session
from mishaps.copies import SIZE, Report

LEVEL = Level(6, 6, 5)


def progress_of(session: Session) -> int:
    return sum(entry.what in ("move", "undo", "redo") for entry in session.log)


def play_on(home: Path, seed: int, report: Report, games: int, *, resume: bool = True) -> Autopilot:
    """Play through real events, reporting each state that the player has been shown."""
    rng, pilot = random.Random(seed), Autopilot(home, SIZE, reduced_motion=True, welcomed=True)
    if resume and pilot.find("continue"):
        pilot.press("continue")
    else:
        pilot.go("play", board=NumberedBoard(LEVEL, seed))
    while games:
        session = pilot.scene.session
        game = session.game
        report({"id": session.id, "progress": progress_of(session), "status": game.status})
        squares = [(r, c) for r in range(game.rows) for c in range(game.cols) if game.at((r, c)) == "."]
        safe = [(r, c) for r, c in squares if not game.layout or game.layout[r][c] == "."]
        mines = [square for square in squares if square not in safe]
        roll = rng.random()
        if game.finished:
            games -= 1
            pilot.press("face")
        elif roll < 0.05:
            pilot.press("timer")  # This writes the settings.
        elif roll < 0.1:
            pilot.keys("z")
        elif roll < 0.3 and mines:
            pilot.play("flag" if roll > 0.15 else "reveal", *rng.choice(mines))
        elif safe:
            pilot.play("reveal", *rng.choice(safe))
        else:
            pilot.press("face")
    return pilot
