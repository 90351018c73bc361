"""The people who play on this device.

The first player's files lie in the data folder itself, as they did before there were others, so there
is nothing to upgrade. Each later player has a folder named by a random id. A name is only ever data.
"""

import os
import re
import unicodedata
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.i18n import tr
from minewise.base.text import JOINERS, printable
from minewise.storage.codec import Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.versions import Format

FIRST = "first"
MAX_NAME = 1000
SHOWN_NAME = 40

_ID = re.compile(rf"{FIRST}|[0-9a-f]{{16}}")
# These characters draw nothing by themselves: joiners, variation selectors, fillers and the Braille blank.
_UNSEEN = re.compile(
    f"[{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_LEADING_UNSEEN = re.compile(rf"^(?:\s|{_UNSEEN.pattern})+")
# The first player shares a folder with the device, and perhaps with files that are not Minewise's at all.
_FIRST_PLAYERS_FILES = (
    "settings.toml",
    *(f"{name}.jsonl" for name in ("save", "ongoing", "records", "best-times", "progress", "skills")),
    "digest.json",
    "replays",
    "imports",
    "damaged",
    "backups/records-*",
)
# Any player's name or data may be in these files of the device. A kill leaves the temporary ones.
_TRACES = ("damaged/players*", "errors.log*", ".*.jsonl.*.tmp", ".*.json.*.tmp", ".*.toml.*.tmp")


class Player(NamedTuple):
    id: str
    given_name: str = ""
    removed: bool = False  # A removed player's files stay until the player is erased.
    number: int = 1  # Players are numbered in the order in which they came.

    @property
    def name(self) -> str:
        return self.given_name or tr("Player {n}", n=self.number)

    @property
    def short_name(self) -> str:
        return shortened(self.name)


def tidy_name(text: str) -> str:
    """Return the text on one line, without invisible characters. The result may be empty."""
    return _LEADING_UNSEEN.sub("", printable(text[:MAX_NAME])).rstrip()


def shortened(name: str) -> str:
    return name if len(name) <= SHOWN_NAME else f"{name[: SHOWN_NAME - 1]}…"


def _compared(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", name)).casefold().split())


# A line is [id, name, removed], or [id] for who is playing.
def _load(line: Any) -> list[Any]:
    match line:
        case [str(player)] | [str(player), str(), bool()] if _ID.fullmatch(player):
            return [player, tidy_name(line[1]), line[2]] if line[1:] else [player]
    raise ValueError


CODEC: Codec[list[Any]] = Codec(Format("minewise-players"), list, _load)


class Players:
    """The list of players. Each change raises NotSaved if the disk refuses it."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk  # This disk is the device's own folder.
        self.journal = Journal(disk, "players.jsonl", CODEC)
        # An erased player keeps a nameless line in the list, so that the others keep their numbers.
        self._erased = {player.id for player in self._everyone.values() if self._is_gone(player)}
        self._current = self.last.id

    @property
    def current(self) -> Player:
        return self._everyone[self._current]

    @property
    def last(self) -> Player:
        """The player who played most recently, among those who have not been removed."""
        present = {player.id: player for player in self.present}
        played = (line[0] for line in reversed(self.journal.entries()) if len(line) == 1)
        return present[next((player for player in played if player in present), next(iter(present)))]

    @property
    def present(self) -> list[Player]:
        """The players who have not been removed. There is always one, even if the list is damaged."""
        everyone = self._everyone.values()
        first = self._everyone[FIRST]._replace(removed=False)
        return [player for player in everyone if not player.removed] or [first]

    @property
    def removed(self) -> list[Player]:
        """The players who can be brought back or erased."""
        others = self._erased | {player.id for player in self.present}
        return [player for player in self._everyone.values() if player.id not in others]

    @property
    def several(self) -> bool:
        return len(self.present) > 1

    def as_now(self, player: Player) -> Player:
        return self._everyone.get(player.id, player)

    def folder(self, player: Player) -> Path:
        return self.disk.home if player.id == FIRST else self.disk.home / "players" / player.id

    def named(self, name: str) -> Player | None:
        """The present player of that name. Letter case and spacing do not tell names apart."""
        return _named(name, self.present)

    def called(self, name: str) -> Player | None:
        """Like `named`, but a removed player of that name is brought back."""
        if player := self.named(name):
            return player
        removed = _named(name, self.removed[::-1])
        return removed and self.restore(removed)

    def add(self, name: str) -> Player:
        """Add a player. A name that is taken gets a number."""
        number = len(self._everyone) + 1
        return self._write(Player(os.urandom(8).hex(), self._unused(name), number=number))

    def rename(self, player: Player, name: str) -> Player:
        return self._write(player._replace(given_name=self._unused(name, player)))

    def remove(self, player: Player) -> Player:
        """Put a player away. If they were the only one, a new player with no name takes their place."""
        if not self.several:
            self.add("")
        return self._write(player._replace(removed=True))

    def restore(self, player: Player) -> Player:
        return self._write(player._replace(given_name=self._unused(player.given_name, player), removed=False))

    def erase(self, player: Player) -> None:
        """Delete a removed player's files, and then every name that they have had."""
        assert self.as_now(player).removed
        traces = [path for pattern in _TRACES for path in self.disk.home.glob(pattern)]
        for path in self._files(player) + traces:
            if not self.disk.erase(path):
                raise self.disk.not_saved(path)
        self._erased.add(player.id)
        for gone in self._erased:
            self._everyone[gone] = self._everyone[gone]._replace(given_name="")
        if not self.journal.replace([*map(_line, self._everyone.values()), [self.last.id]]):
            raise self.disk.not_saved(self.journal.path)

    def select(self, player: Player) -> None:
        """Make this the current player, for this run even if the disk refuses to note it."""
        self._current = player.id
        if self.last.id != player.id:
            self.journal.append([[player.id]])

    def _unused(self, name: str, owner: Player | None = None) -> str:
        name = tidy_name(name)
        others = (player for player in self.present if not (owner and player.id == owner.id))
        taken = {spelling for player in others for spelling in _spellings(player)}
        numbered = (f"{name[: MAX_NAME - 10]} ({number})" for number in count(2))
        if name and _compared(name) in taken:
            return next(candidate for candidate in numbered if _compared(candidate) not in taken)
        return name

    def _write(self, player: Player) -> Player:
        if not self.journal.append([_line(player)]):
            raise self.disk.not_saved(self.journal.path)
        self._everyone[player.id] = player
        return player

    def _files(self, player: Player) -> list[Path]:
        patterns = _FIRST_PLAYERS_FILES if player.id == FIRST else [f"players/{player.id}"]
        return [path for pattern in patterns for path in self.disk.home.glob(pattern)]

    def _is_gone(self, player: Player) -> bool:
        """Whether a player was erased, or was removed and then had their folder deleted by hand."""
        if player.id == FIRST:
            return player.removed and not player.given_name and not self._files(player)
        return player.removed and not self.folder(player).exists()

    @cached_property
    def _everyone(self) -> dict[str, Player]:
        stated = {FIRST: ("", False)}
        stated |= {line[0]: (line[1], line[2]) for line in self.journal.entries() if line[1:]}
        # Damage to the list costs a player their name, and never their folder.
        for folder in sorted(self.disk.home.glob("players/*")):
            if _ID.fullmatch(folder.name):
                stated.setdefault(folder.name, ("", False))
        return {key: Player(key, *stated[key], number) for number, key in enumerate(stated, 1)}


def _line(player: Player) -> list[Any]:
    return [player.id, player.given_name, player.removed]


def _spellings(player: Player) -> set[str]:
    """Return the names that find a player. "Player 2" works in English, whatever the game's language."""
    return {_compared(player.name), _compared(player.given_name or f"Player {player.number}")}


def _named(name: str, players: list[Player]) -> Player | None:
    wanted = _compared(tidy_name(name))
    return next((player for player in players if wanted in _spellings(player)), None)
