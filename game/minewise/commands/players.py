"""`--player`, for the commands that only read."""

from minewise.base.errors import InputError
from minewise.storage.disk import Disk, default_home
from minewise.storage.players import shortened
from minewise.storage.store import Store


def store_of(name: str | None) -> Store:
    """Open the named player's store, or with no name the last player's. Raises InputError."""
    store = Store(Disk(default_home(), read_only=True))
    if name is None:
        return store
    if player := store.players.named(name):
        return store.of(player)
    known = ", ".join(f"“{player.short_name}”" for player in store.players.present)
    raise InputError(f"there is no player “{shortened(name)}” here, only {known}")
