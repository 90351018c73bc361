"""A simulated keen player wins, loses and leaves games through real events, with one press between each.

It fails if a dialog gets in the way, if a game is lost or counted twice, or if a record is wrong.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from autopilot import Autopilot
from minewise.engine.levels import Level, NumberedBoard
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from mishaps.copies import expect


class KeenPlayer:
    def __init__(self, home: Path, seed: int, level: str) -> None:
        self._home, self._chance = home, random.Random(seed)
        self.played: list[tuple[str, str, int]] = []  # Each game's id, outcome and time.
        self.presses = Counter[str]()
        self.pilot = self._launch()
        self.pilot.go("play", board=NumberedBoard(Level.parse(level), seed))

    def play(self, games: int) -> None:
        for _ in range(games):
            session = self.pilot.scene.session
            self._reveal(".")
            self._check_records(and_one_more=session.game.finished)
            self.pilot.frame(self._chance.uniform(1, 9))
            if not session.game.finished and self._chance.random() < 0.3:
                self._leave_and_return()
                session = self.pilot.scene.session
            wanted = self._chance.choice(("won", "won", "lost", "left"))
            while wanted != "left" and not session.game.finished:
                self._reveal("." if wanted == "won" else "*")
            self._new_board()
            self.played.append(
                (session.id, session.game.status if session.game.finished else "left", session.ms)
            )
        self._reveal(".")
        self._check_records(and_one_more=self.pilot.board.game.finished)
        self.pilot.close()

    def _launch(self) -> Autopilot:
        pilot = Autopilot(self._home, welcomed=True, reduced_motion=True)
        pilot.skips_occasions = False
        pilot.stop_drawing()
        return pilot

    def _reveal(self, under: str) -> None:
        game = self.pilot.board.game
        squares = [divmod(index, game.cols) for index in range(game.rows * game.cols)]
        hidden = [
            at
            for at in squares
            if game.at(at) == "." and (not game.layout or game.layout[at[0]][at[1]] == under)
        ]
        self.pilot.play("reveal", *self._chance.choice(hidden))

    def _new_board(self) -> None:
        pilot, old = self.pilot, self.pilot.scene.session
        ways = ["n", "f2", "face", *["space"] * old.game.finished]
        if old.game.finished and not pilot.scene.dialog and self._chance.random() < 0.2:
            pilot.press("review")
            ways = ["n", "f2"]
        way = self._chance.choice(ways)
        self.presses[f"{way} in Review" if pilot.route == "review" else way] += 1
        self.presses["through an occasion"] += bool(pilot.scene.dialog)
        pilot.click(pilot.scene.form.find("face").rect.center) if way == "face" else pilot.keys(way)
        expect(pilot.route == "play" and not pilot.scene.dialog, f"{way} did not lead straight to a board")
        expect(pilot.board.game.status == "ready", f"{way} dealt no new board")

    def _leave_and_return(self) -> None:
        """Ask for a new board by mistake, and take the game up again, at once or after a restart."""
        old = self.pilot.scene.session
        self._new_board()
        way = self._chance.choice(("take-up", "undo", "continue"))
        if way == "continue":
            self.pilot.close()
            now, self.pilot = self.pilot.now, self._launch()
            self.pilot.slept = now
        self.pilot.press(way)
        self.presses[f"back by {way}"] += 1
        back = self.pilot.scene.session
        same = (back.id, back.game.position(), back.assisted) == (old.id, old.game.position(), False)
        expect(same, "the game that was left did not come back as it was")
        self._check_records(and_one_more=False)

    def _check_records(self, *, and_one_more: bool) -> None:
        """The game on the board is among the records only if its first reveal has already won it."""
        records = Store(self._home).records
        lines = [line for line in records.journal.entries() if isinstance(line, GameRecord)]
        found = [(line.id, line.outcome, line.time_ms) for line in lines if not line.assisted]
        expect(len(found) == len(self.played) + and_one_more, "a game is missing, or is there twice")
        expect(found[: len(self.played)] == self.played, "a record is wrong")
        wins = [ms for _, outcome, ms in found if outcome == "won"]
        expect(list(records.best_times().values()) == sorted(wins)[:1], "the best time is wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--level", default="beginner")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        player = KeenPlayer(Path(folder, "home"), args.seed, args.level)
        player.play(args.games)
    print(f"Every record is right: {dict(Counter(outcome for _, outcome, _ in player.played))}")
    print(f"Presses: {dict(player.presses)}")


if __name__ == "__main__":
    main()
