"""What the screen has promised each player of a simulated household, and the check that it was kept."""

from pathlib import Path
from typing import NamedTuple

from minewise.session.session import Session
from minewise.storage import records
from minewise.storage.store import Store
from mishaps.copies import expect

Whose = tuple[str, str]  # A player's id, and a game's.


class Standing(NamedTuple):
    """How far a game has got. A later standing of one game is never less than an earlier one."""

    ending: int  # 0 while under way, then 1 if it was left, 2 if lost and 3 if won.
    opened: int = 0  # Squares, while it is under way.

    @classmethod
    def of(cls, session: Session) -> "Standing":
        if session.game.finished:
            return cls.ended(session.game.status)
        return cls(0, sum(map(str.isdigit, "".join(session.game.position()))))

    @classmethod
    def ended(cls, outcome: str) -> "Standing":
        return cls(1 + records.OUTCOMES.index(outcome))


def holdings(store: Store) -> dict[str, Standing]:
    """Every game in a player's files: the saved one, the recorded ones and those that were cleared."""
    saved = store.saves.load()
    found = {saved.id: Standing.of(saved)} if saved and saved.started else {}
    lines = list(store.records.journal.entries())
    for path in store.disk.home.glob("backups/*/records.jsonl"):
        lines += records.CODEC.decode(path.read_bytes(), path).entries
    for line in lines:
        if isinstance(line, records.GameRecord):
            found[line.id] = max(Standing.ended(line.outcome), found.get(line.id, Standing(0)))
    return found


class Ledger:
    def __init__(self) -> None:
        self.promised: dict[Whose, Standing] = {}
        self.unsaved: dict[Whose, Standing] = {}  # Shown only under the "Not saved" mark so far.
        self.played: set[Whose] = set()
        self.imports: dict[str, list[set[str]]] = {}  # The games of each import that a player asked for.

    def show(self, player: str, session: Session) -> None:
        self.played.add((player, session.id))
        self.unsaved[player, session.id] = Standing.of(session)

    def promise(self) -> None:
        """The screen shows no mark, so all that it has shown is saved."""
        for whose, standing in self.unsaved.items():
            self.promised[whose] = max(standing, self.promised.get(whose, standing))
        self.unsaved.clear()

    def erase(self, player: str) -> None:
        for shown in (self.promised, self.unsaved):
            for whose in [whose for whose in shown if whose[0] == player]:
                del shown[whose]

    def audit(self, home: Path) -> int:
        """Each game must be with its player, and with no other who did not ask for it. Return how many."""
        device, held = Store(home), dict[Whose, Standing]()
        for player in (*device.players.present, *device.players.removed):
            held |= {(player.id, game): standing for game, standing in holdings(device.of(player)).items()}
        expect(not (device.disk.notices or any(home.rglob("damaged"))), "a file was damaged")
        for whose, standing in self.promised.items():
            kind = "finished" if standing.ending else "saved"
            expect(whose in held, f"a game that was shown as {kind} is gone")
            expect(held[whose] >= standing, f"a game that was shown as {kind} has gone back")
        for owner, game in held.keys() - self.played:
            asked = any(game in games for games in self.imports.get(owner, []))
            expect(asked, "a player has a game that they neither played nor imported")
        return len(self.promised)
