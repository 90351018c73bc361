"""The ladder: ranks from a first win to Classic Expert, and then three medals at each level.

Nothing here is stored. It is all worked out from the best times and the events, so devices merge.
"""

from collections.abc import Mapping
from typing import NamedTuple

from minewise.base.i18n import translatable
from minewise.coach.events import Events, GamePlayed, remembered
from minewise.engine.levels import GRADES, LEVELS

# The best unassisted times are in milliseconds, by level and logic.
BestTimes = Mapping[tuple[str, str], int]

_LOGICS = (*GRADES, "no-guess", "fair", "ordinary")  # The logics run from easiest to hardest.


class Rank(NamedTuple):
    """A rank, which is earned by an unassisted win on a board at least as large and as hard as its own."""

    id: str  # The id names the rank's badge, and reports store it.
    title: str  # The title and the two sentences are shown through `tr`.
    level: str = "beginner"
    logic: str = "easy"
    asks: str = ""  # This says what makes the board harder than the last rank's.
    means: str = ""

    def earned_by(self, level: str, logic: str) -> bool:
        sizes = list(LEVELS)
        return level in sizes[sizes.index(self.level) :] and logic in _LOGICS[_LOGICS.index(self.logic) :]


UNRANKED = Rank("recruit", translatable("Recruit"))
RANKS = (
    Rank(
        "scout",
        translatable("Scout"),
        "beginner",
        "easy",
        translatable("A small board, with 10 mines."),
        translatable("You can read the numbers and clear a board by yourself."),
    ),
    Rank(
        "sweeper",
        translatable("Sweeper"),
        "intermediate",
        "easy",
        translatable("Bigger, with 40 mines."),
        translatable("You can find your way round 40 mines."),
    ),
    Rank(
        "detective",
        translatable("Detective"),
        "intermediate",
        "patterns",
        translatable("Harder: some moves take two numbers together."),
        translatable("You can win where one number is not enough."),
    ),
    Rank(
        "captain",
        translatable("Captain"),
        "expert",
        "easy",
        translatable("The biggest board, with 99 mines."),
        translatable("You can clear the biggest board: 99 mines, and not one set off."),
    ),
    Rank(
        "ace",
        translatable("Ace"),
        "expert",
        "hard",
        translatable("Harder: some moves take long reasoning."),
        translatable("You can reason your way through the hardest boards."),
    ),
    Rank(
        "sage",
        translatable("Sage"),
        "expert",
        "fair",
        translatable("Harder still: you must tell when to guess."),
        translatable("You can tell a move that is hard to see from one that is not there."),
    ),
    Rank(
        "legend",
        translatable("Legend"),
        "expert",
        "ordinary",
        translatable("The hardest: even a good guess can lose."),
        translatable("You can win Expert as the whole world plays it. There is no higher rank."),
    ),
)

METALS = ("bronze", "silver", "gold")
# A win must take less than this many seconds. docs/coach.md says where the times come from.
_MEDAL_SECONDS = {"beginner": (60, 20, 10), "intermediate": (300, 120, 60), "expert": (600, 200, 100)}


class Medal(NamedTuple):
    level: str
    metal: str
    seconds: int
    fair: bool = False  # Fair boards have medals of their own, since luck never ends a run there.

    def earned_by(self, ms: int | None) -> bool:
        return ms is not None and ms < 1000 * self.seconds


MEDALS = tuple(
    Medal(level, metal, _MEDAL_SECONDS[level][place])
    for place, metal in enumerate(METALS)
    for level in LEVELS
)


class Ladder(NamedTuple):
    """One player's rank and medals."""

    climbed: int  # The player holds this many of RANKS.
    levels_won: frozenset[str]
    medals: frozenset[Medal]

    @property
    def rank(self) -> Rank:
        return (UNRANKED, *RANKS)[self.climbed]

    @property
    def next_rank(self) -> Rank | None:
        return next(iter(RANKS[self.climbed :]), None)

    def best_medal(self, level: str, fair: bool = False) -> Medal | None:
        return next((medal for medal in reversed(medals_at(level, fair)) if medal in self.medals), None)

    def next_medal(self, level: str | None = None, fair: bool = False) -> Medal | None:
        """The easiest medal that is still to be won, at that level or at any."""
        return next(
            (at for at in (medals_at(level, fair) if level else MEDALS) if at not in self.medals), None
        )


def medals_at(level: str, fair: bool = False) -> list[Medal]:
    """List a level's medals from bronze to gold. A custom board has none."""
    return [medal._replace(fair=fair) for medal in MEDALS if medal.level == level]


def ladder_of(progress: Events, best_times: BestTimes) -> Ladder:
    """Work out a player's ladder from both the events and the best times.

    The events outlast cleared records, while only the records know of the first release's wins.
    """
    wins = _wins(progress) | best_times.keys()
    held = (place for place, rank in enumerate(RANKS, 1) if any(rank.earned_by(*win) for win in wins))
    return Ladder(
        max(held, default=0),
        frozenset(level for level, _ in wins if level in LEVELS),
        frozenset(
            medal
            for (level, logic), ms in best_times.items()
            for medal in medals_at(level, logic == "fair")
            if medal.earned_by(ms)
        ),
    )


@remembered
def _wins(progress: Events) -> set[tuple[str, str]]:
    games = GamePlayed.all(progress)
    return {(game.level, game.logic) for game in games if game.outcome == "won" and not game.assisted}
