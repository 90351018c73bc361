"""A position that a player is painting. It has no mines of its own, and need not be possible."""

from dataclasses import dataclass, replace

from minewise.engine.game import Game, Status
from minewise.engine.grid import MAX_GRID_SIDE, Grid, Square, measure, whole_number

PAINTS = ".F012345678"
_VERSION = 1
_AS_PAINTS = str.maketrans("*?", "F.")


@dataclass(frozen=True)
class Draft:
    rows: tuple[str, ...] = ("." * 9,) * 9
    figure: int | None = 10  # The figure is the count of mines that the player gave, if they have.
    is_counter: bool = False  # The figure is what the game's counter shows, so it leaves out the flags.
    doubtful: tuple[Square, ...] = ()  # These squares were read from a picture, and are not yet confirmed.

    @classmethod
    def of(cls, position: Grid, total: int) -> "Draft":
        """Make a draft of a position. An exposed mine becomes a flag, and a question mark a plain cover."""
        return cls(tuple(row.translate(_AS_PAINTS) for row in position), total)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def flags(self) -> int:
        return "".join(self.rows).count("F")

    @property
    def total(self) -> int | None:
        return self.figure + self.flags if self.is_counter and self.figure is not None else self.figure

    @property
    def has_numbers(self) -> bool:
        return bool("".join(self.rows).strip(".F"))

    def painted(self, square: Square, paint: str) -> "Draft":
        (row, col), rows = square, list(self.rows)
        rows[row] = rows[row][:col] + paint + rows[row][col + 1 :]
        return replace(self, rows=tuple(rows), doubtful=tuple(at for at in self.doubtful if at != square))

    def resized(self, height: int, width: int) -> "Draft":
        """Return the draft at another size, with squares added or cut off at the right and at the foot."""
        rows = tuple(row[:width].ljust(width, ".") for row in (*self.rows, *[""] * height)[:height])
        doubtful = tuple((row, col) for row, col in self.doubtful if row < height and col < width)
        return replace(self, rows=rows, doubtful=doubtful)

    def stored(self) -> dict[str, object]:
        return {"v": _VERSION, **vars(self)}

    @classmethod
    def from_stored(cls, stored: object) -> "Draft":
        """Read a stored draft, or return a blank board for anything that `stored` did not write."""
        if not isinstance(stored, dict) or stored.get("v") != _VERSION:
            return cls()
        try:
            height, width = measure(stored["rows"], PAINTS, "position")
            figure = stored["figure"]
            return cls(
                tuple(stored["rows"]),
                None if figure is None else whole_number(figure, "figure", 0, MAX_GRID_SIDE**2),
                bool(stored["is_counter"]),
                tuple(
                    (whole_number(row, "row", 0, height - 1), whole_number(col, "column", 0, width - 1))
                    for row, col in stored["doubtful"]
                ),
            )
        except (KeyError, TypeError, ValueError):
            return cls()


class DraftGame(Game):
    """A draft dressed as a game, for the board view. No move is made on it, and it never ends."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(*draft.size, draft.total or 0)
        self.show(draft)

    @property
    def status(self) -> Status:
        return "playing"

    def show(self, draft: Draft) -> None:
        """Show a draft, which must be of this game's size."""
        self.cells[:], self.mines, self._flags = "".join(draft.rows).encode(), draft.total or 0, draft.flags
