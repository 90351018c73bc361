"""The pictures and words for what a player has earned: first wins, ranks, medals and chapters."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from minewise.base.i18n import tr, translatable
from minewise.coach.events import Events
from minewise.coach.learner.ladder import RANKS, BestTimes, Ladder, Medal, Rank, ladder_of, medals_at
from minewise.coach.learner.standing import standing_of
from minewise.coach.outline import CHAPTERS, PATH
from minewise.engine.levels import LEVEL_TITLES
from minewise.scenes.shared.boards import logic_label
from minewise.ui.look import SMALL
from minewise.ui.sound import Sound
from minewise.ui.widgets import Centred, Column, GridBox, Picture, Text, Widget

_METALS = {"bronze": translatable("Bronze"), "silver": translatable("Silver"), "gold": translatable("Gold")}
_AFTER_CHAPTER = (
    translatable("You can read a number, and tell which squares beside it are safe."),
    translatable("You can flag what you know, and reveal a number's squares in one go."),
    translatable("You can put two numbers together, and see what one alone cannot."),
    translatable("You can search a big board and find the move that is there."),
    translatable("You can follow a long line of reasoning, and clear Expert without a guess."),
    translatable("You can tell when you must guess, and choose the best square."),
    translatable("You can clear a board without wasting clicks. Now go for the medals!"),
)


class Honour(NamedTuple):
    picture: str
    title: str
    means: str  # This says what the player can now do.
    sound: Sound


class Earned(NamedTuple):
    """All that a player has earned so far."""

    ladder: Ladder
    chapters: frozenset[int]  # The player has finished the last stop of each of these chapters.


def earned_so_far(progress: Events, best_times: BestTimes) -> Earned:
    finished, last_stops = standing_of(progress).stars, {stop.chapter: stop.id for stop in PATH}
    chapters = frozenset(number for number, stop in last_stops.items() if stop in finished)
    return Earned(ladder_of(progress, best_times), chapters)


def honours_between(before: Earned, after: Earned) -> Iterator[Honour]:
    """Yield the newly earned honours, the greatest first."""
    was, ladder = before.ladder, after.ladder
    promoted = ladder.climbed > was.climbed
    for level in ladder.levels_won - was.levels_won:
        title = tr("Your first solo {level} win!", level=tr(LEVEL_TITLES[level]))
        means = next(rank.means for rank in RANKS if rank.level == level)
        yield Honour(
            f"honours/win-{level}", title, tr(means), "triumph" if level == "expert" else "first-win"
        )
    if promoted:
        rank = ladder.rank
        title = tr("New rank: {rank}", rank=tr(rank.title))
        yield Honour(rank_picture(rank), title, tr(rank.means), "rank" if ladder.next_rank else "triumph")
    for level, fair in product(LEVEL_TITLES, (False, True)):
        if (medal := ladder.best_medal(level, fair)) and medal not in was.medals:
            yield _medal_honour(medal, ladder.next_medal(level, fair))
    for number in sorted(after.chapters - before.chapters):
        title = tr("Chapter {n} done: {title}", n=number, title=tr(CHAPTERS[number - 1].title))
        yield Honour("honours/chapter", title, tr(_AFTER_CHAPTER[number - 1]), "chapter")


def rank_picture(rank: Rank) -> str:
    return f"honours/rank-{rank.id}"


def rank_goal(rank: Rank) -> str:
    """Name the rank's board as the board chooser does. The first rank takes a board of any kind."""
    level = tr(LEVEL_TITLES[rank.level])
    if rank is RANKS[0]:
        return tr("Win {level} on your own", level=level)
    return tr("Win {level} ({kind})", level=level, kind=logic_label(rank.logic))


def medal_picture(medal: Medal | None) -> str:
    return f"honours/medal-{medal.metal if medal else 'none'}"


def metal_name(medal: Medal) -> str:
    return tr(_METALS[medal.metal])


def medal_goal(medal: Medal) -> str:
    return tr("Win {level} in under {n} s", level=tr(LEVEL_TITLES[medal.level]), n=medal.seconds)


def medal_row(level: str, won: Collection[Medal]) -> Widget:
    """Show a level's three medals with their times. Those not yet won are outlines."""

    def cell(medal: Medal) -> Widget:
        held = medal in won
        picture = Picture(medal_picture(medal if held else None), 48, says=tr("Earned") if held else "")
        name = Text(metal_name(medal), size=SMALL, bold=held, ink="text" if held else "muted", align="centre")
        time = Text(tr("under {n} s", n=medal.seconds), size=SMALL, ink="muted", align="centre")
        return Column(Centred(picture), name, time, gap=0)

    return GridBox(*map(cell, medals_at(level)), least=40)


def _medal_honour(medal: Medal, better: Medal | None) -> Honour:
    level = tr(LEVEL_TITLES[medal.level])
    level = tr("Fair {level}", level=level) if medal.fair else level
    means = tr("You can win {level} in under {n} seconds.", level=level, n=medal.seconds)
    if better:
        means += " " + tr("{metal} is for under {n}.", metal=metal_name(better), n=better.seconds)
    title = tr("{metal} medal at {level}", metal=metal_name(medal), level=level)
    return Honour(medal_picture(medal), title, means, "medal")
