"""The two tiles with a row of lamps: the rank with its ladder, and the Daily with its week."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.scenes.menu.tile import Lamp, Tile
from minewise.ui import text
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite

if TYPE_CHECKING:
    from minewise.scenes.menu.outlook import Outlook


def rank_tile(look: Look, outlook: "Outlook | None", action: Callable[[], object]) -> Tile:
    """Build the rank's tile. Its lamps are the ranks or, once those are all won, each level's best medal."""
    if not outlook:  # The menu's first frame holds the tile's place, and does not wait for these imports.
        return Tile(look, "…", action, key="rank", icon="honours/rank-recruit", detail="…")
    from minewise.coach.learner.ladder import RANKS
    from minewise.engine.levels import LEVELS
    from minewise.scenes.shared.honours import medal_goal, medal_picture, metal_name, rank_goal, rank_picture

    ladder, goal = outlook.ladder, tr("Every rank and every medal is yours.")
    lamps = [partial(_picture, medal_picture(ladder.best_medal(level)), True) for level in LEVELS]
    if rank := ladder.next_rank:
        goal = tr("{goal} to become {rank}", goal=rank_goal(rank), rank=tr(rank.title))
        lamps = [partial(_picture, rank_picture(at), n < ladder.climbed) for n, at in enumerate(RANKS)]
    elif medal := ladder.next_medal():
        goal = tr("{goal} for {metal}", goal=medal_goal(medal), metal=metal_name(medal).lower())
    return Tile(
        look,
        tr("Your rank: {rank}", rank=tr(ladder.rank.title)),
        action,
        key="rank",
        icon=rank_picture(ladder.rank),
        detail=goal,
        lamps=[] if look.compact else lamps,
        lamp_size=42,
    )


def daily_tile(look: Look, outlook: "Outlook | None", action: Callable[[], object]) -> Tile:
    week, streak = (outlook.week, outlook.streak) if outlook else ({}, 0)
    today, detail = max(week, default=None), tr("A new board every day")
    if outlook and outlook.mendable:
        detail = tr("Play yesterday's to keep your streak")
    elif today and week[today]:
        detail = tr_n("Cleared! {n} day in a row", "Cleared! {n} days in a row", streak)
    elif streak and look.compact:
        detail = tr_n("{n} day in a row", "{n} days in a row", streak)
    elif streak:
        detail = tr_n(
            "{n} day in a row. Play today's board!", "{n} days in a row. Play today's board!", streak
        )
    lamps: list[Lamp] = [partial(_day, day, won, day == today) for day, won in week.items()] or [
        lambda *_: None
    ]
    size = 42 if look.compact else 60
    return Tile(
        look,
        tr("Daily"),
        action,
        key="daily",
        icon="daily",
        number=6,
        detail=detail,
        lamps=lamps,
        lamp_size=size,
    )


def _picture(name: str, lit: bool, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    image = sprite(look.theme.picture(name), min(rect.size))
    if not lit:
        image = pygame.transform.grayscale(image)
        image.set_alpha(90)
    blit_centred(surface, image, rect.center)


def _day(day: date, won: bool, today: bool, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    """Draw a day as a square under its name, with a star if it was won and a Play sign if it is waiting."""
    theme, side = look.theme, min(rect.w - look.px(3), rect.h * 2 // 3)
    name = tr("Mo Tu We Th Fr Sa Su").split()[day.weekday()]
    label = text.label(name[0] if look.compact else name, look.px(13), theme.keys["quiet"].label, today)
    square = pygame.Rect(0, 0, side, side).move_to(midbottom=rect.midbottom)
    surface.blit(label, label.get_rect(midbottom=square.midtop))
    waiting = theme.keys["primary"]
    rounded_box(surface, waiting.face if today and not won else theme.background_low, square, side // 5)
    if won:
        blit_centred(surface, sprite(theme.picture("star"), side * 9 // 10), square.center)
    elif today:
        blit_centred(surface, sprite("icons/play", side * 2 // 3, tint=waiting.label), square.center)
