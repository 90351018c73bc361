"""The people who play on this device.

The first player's files lie in the data folder itself, as they did before there were others, so there
is nothing to upgrade. Each later player has a folder named by a random id. A name is only ever data.
"""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.i18n import tr
from minewise.storage.codec import Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.versions import Format

FIRST = "first"
MAX_NAME = 1000
SHOWN_NAME = 40

_ID = re.compile(rf"{FIRST}|[0-9a-f]{{16}}")
_NO_PART_OF_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Player(NamedTuple):
    id: str
    given_name: str = ""
    removed: bool = False  # Their files stay, so that it can be undone.
    number: int = 1  # In the order in which they came.

    @property
    def name(self) -> str:
        return self.given_name or tr("Player {n}", n=self.number)

    @property
    def short_name(self) -> str:
        return shortened(self.name)


def tidy_name(text: str) -> str:
    """Any text is a name, once it is on one line. It may come out empty."""
    return _NO_PART_OF_A_NAME.sub(" ", text[:MAX_NAME]).strip()


def shortened(name: str) -> str:
    return name if len(name) <= SHOWN_NAME else f"{name[: SHOWN_NAME - 1]}…"


def _compared(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


# A line is [id, name, removed], or [id] for who is playing.
def _load(line: Any) -> list[Any]:
    match line:
        case [str(player)] | [str(player), str(), bool()] if _ID.fullmatch(player):
            return [player, tidy_name(line[1]), line[2]] if line[1:] else [player]
    raise ValueError


CODEC: Codec[list[Any]] = Codec(Format("minewise-players"), list, _load)


class Players:
    """Each change raises NotSaved if the disk refuses it."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk  # Of the device's own folder.
        self.journal = Journal(disk, "players.jsonl", CODEC)
        self._current = self.last.id

    @property
    def current(self) -> Player:
        """In this copy of the game."""
        return self._everyone().get(self._current) or self.last

    @property
    def last(self) -> Player:
        """Who last played, in any copy."""
        present = {player.id: player for player in self.present}
        played = (line[0] for line in reversed(self.journal.entries()) if len(line) == 1)
        return present[next((player for player in played if player in present), next(iter(present)))]

    @property
    def present(self) -> list[Player]:
        """Never empty, even if two copies of the game each removed the other's player."""
        everyone = list(self._everyone().values())
        return [player for player in everyone if not player.removed] or [everyone[0]._replace(removed=False)]

    @property
    def removed(self) -> list[Player]:
        present = {player.id for player in self.present}
        return [player for player in self._everyone().values() if player.id not in present]

    @property
    def several(self) -> bool:
        return len(self.present) > 1

    def as_now(self, player: Player) -> Player:
        return self._everyone().get(player.id, player)

    def folder(self, player: Player) -> Path:
        return self.disk.home if player.id == FIRST else self.disk.home / "players" / player.id

    def named(self, name: str) -> Player | None:
        """Letter case does not tell names apart."""
        wanted = _compared(tidy_name(name))
        for player in self.present:
            # The command line speaks English, whatever the game does.
            if wanted in map(_compared, (player.name, player.given_name or f"Player {player.number}")):
                return player
        return None

    def add(self, name: str) -> Player:
        """A name that is taken gets a number."""
        return self._write(Player(os.urandom(8).hex(), self._unused(name)))

    def rename(self, player: Player, name: str) -> Player:
        return self._write(player._replace(given_name=self._unused(name, player)))

    def remove(self, player: Player) -> Player:
        return self._write(player._replace(removed=True))

    def restore(self, player: Player) -> Player:
        return self._write(player._replace(given_name=self._unused(player.given_name, player), removed=False))

    def select(self, player: Player) -> None:
        """It holds for this copy even if the disk refuses it."""
        self._current = player.id
        if self.last.id != player.id:
            self.journal.append([[player.id]])

    def _unused(self, name: str, owner: Player | None = None) -> str:
        name = tidy_name(name)
        for number in count(1):
            candidate = name if number == 1 else f"{name[: MAX_NAME - 10]} ({number})"
            if not name or not (holder := self.named(candidate)) or (owner and holder.id == owner.id):
                break
        return candidate

    def _write(self, player: Player) -> Player:
        if not self.journal.append([[player.id, player.given_name, player.removed]]):
            raise self.disk.not_saved(self.journal.path)
        return self._everyone()[player.id]

    def _everyone(self) -> dict[str, Player]:
        stated = {FIRST: ("", False)}
        stated |= {line[0]: (line[1], line[2]) for line in self.journal.entries() if line[1:]}
        # Damage to the list costs a player their name, and never their folder.
        for folder in sorted(self.disk.home.glob("players/*")):
            if _ID.fullmatch(folder.name):
                stated.setdefault(folder.name, ("", False))
        return {key: Player(key, *stated[key], number) for number, key in enumerate(stated, 1)}
