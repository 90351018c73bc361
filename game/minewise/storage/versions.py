"""Each stored format has a version of its own, and an upgrade from every earlier one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr

Upgrade = Callable[[Any], Any]


class NewerFormat(InputError):
    """A file from a later version of Minewise, which must be left as it is."""


class Format(NamedTuple):
    """To raise the version, add an upgrade. It turns one version's entry or document into the next's."""

    kind: str
    upgrades: tuple[Upgrade, ...] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def header(self) -> dict[str, object]:
        return {"format": self.version, "kind": self.kind}

    def check(self, version: object, name: object) -> int:
        """The version that a file states, if it is one that can be read."""
        if type(version) is not int or version < 1:
            raise InputError(tr("{file}: its format number is missing or wrong", file=name))
        if version > self.version:
            raise NewerFormat(tr("{file}: this is from a newer Minewise, and is left as it is", file=name))
        return version

    def upgraded(self, value: Any, version: int) -> Any:
        for upgrade in self.upgrades[version - 1 :]:
            value = upgrade(value)
        return value


def unchanged(value: Any) -> Any:
    """The upgrade to a version that only adds to what a file may hold."""
    return value
