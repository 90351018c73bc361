"""What the coach's column can hold: the step, a reply, an ending or a fault."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from minewise.base.i18n import tr, translatable
from minewise.coach.events import MAX_STARS
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.replies import Reply, ReplyMood
from minewise.coach.lessons.run import Run
from minewise.scenes.lesson import words
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.dialogs import face_page
from minewise.scenes.shared.game.cards import heading
from minewise.scenes.shared.layouts_figure import layouts_figure
from minewise.scenes.shared.services import Services
from minewise.skills import SINGLES, name_of
from minewise.ui.look import BODY, SMALL, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.text import Align
from minewise.ui.theme import Ink
from minewise.ui.widgets import (
    Button,
    Canvas,
    Card,
    Column,
    Picture,
    Row,
    Sized,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child

Press = Callable[[str], object]  # A Press is called with the name of the control to press.

_MOODS: dict[ReplyMood, tuple[str, str, Ink]] = {
    "note": (translatable("Tip"), "help", "info"),
    "praise": (translatable("Also right"), "check", "good"),
    "hint": (translatable("Hint"), "hint", "accent"),
    "mistake": (translatable("Not that one"), "close", "bad"),
    "guess": (translatable("A guess"), "odds", "bad"),
    "unlucky": (translatable("Bad luck"), "odds", "info"),
}
_PIP, _PIP_GAP, _MOST_PIPS = 20, 4, 8


def coach(run: Run, wording: words.Wording, use: Press) -> Widget:
    """Build the card that tells the reply or else the step, with any figure or note under it."""
    services, attempt, reply = wording.services, run.attempt, run.attempt.reply
    if attempt.over and not reply:
        return _board_ending(run, wording)
    told = replace(attempt.telling, beats=tuple(map(wording.beat, attempt.telling.beats)))
    short = services.look.compact or services.portrait
    card = BeatCard(services, told, lambda by: use("more" if by > 0 else "previous"), None, "info")
    card = replace(card, note="" if reply else wording.mode_note)
    card = _for_reply(card, reply, attempt, use) if reply else _for_step(card, attempt, use, short=short)
    note, height = words.note(run, wording), 0
    if services.look.compact and services.look.text_scale > 1.25 and (card.last or len(told.beats) > 1):
        # Large words shrink to fit a phone, so that the card's buttons stay in view.
        height = services.height * (30 if services.portrait else 50) // 100
    return Column(
        Row(Sized(card.build(short=short), height=height, grow=1)),
        None if reply else _layouts(attempt),
        Text(note, ink="muted", size=SMALL + 1) if note else None,
    )


def _for_step(card: BeatCard, attempt: Attempt, use: Press, *, short: bool) -> BeatCard:
    """Fit the card to a step. Next turns the beats, and goes dark once it is the learner's turn."""
    onward = Action(tr("Next"), partial(use, "next"), "next", "next")
    title = partial(heading, card.services.look, "lessons", ink="info")
    if attempt.mid_step or attempt.asks_for("next"):
        return replace(card, heading=title(tr("Follow along")), onward=onward, last=onward)
    label = tr("A real game") if attempt.real else tr("Your turn")
    dark = onward._replace(key="beat:next", enabled=False) if card.telling.place else None
    return replace(
        card, heading=title(label), name=label if short and not card.note else "", onward=onward, last=dark
    )


def _for_reply(card: BeatCard, reply: Reply, attempt: Attempt, use: Press) -> BeatCard:
    """Fit the card to a reply, whose last beat leads to a hint's move, the step, or the next board."""
    label, icon, ink = _MOODS[reply.mood]
    dismiss = partial(use, "dismiss")
    if attempt.over:
        last = Action(tr("Next"), partial(use, "next"), "beat:next", "next")
    elif reply.move:
        last = Action(tr("Play it"), partial(use, "hint"), "beat:next", "check")
    else:
        last = Action(tr("Try again") if ink == "bad" else tr("OK"), dismiss, "beat:next", "check")
    return replace(
        card,
        heading=heading(card.services.look, icon, tr(label), ink),
        edge=ink,
        name=name_of(reply.pattern) if reply.pattern in attempt.context.known - {*SINGLES} else "",
        last=last,
        close=Action(tr("Close"), dismiss, "hint:close", "close") if reply.move else None,
    )


def with_start_over(services: Services, card: Widget, action: Callable[[], object]) -> Widget:
    """Offer Start over under the card, for a learner who has just come back to the lesson."""
    size = services.look.size("button")
    return Column(
        card,
        Row(
            Button(tr("Start over"), action, key="start-over", icon="first", style="quiet", size=size),
            align="right",
        ),
    )


def ending(services: Services, run: Run) -> Widget:
    title, note = words.lesson_ending(run)
    beside = _in_a_band(services, run)
    side = 56 if _roomy(services) else 32
    stars = (
        Picture(
            "star" if n < run.stars else "star-empty", side, says="" if n else words.star_count(run.stars)
        )
        for n in range(MAX_STARS)
    )
    badge = Row(
        *([Picture("icons/lessons", side, ink="info")] if run.failed else stars),
        gap=side // 8,
        align="centre",
    )
    align: Align = "left" if beside else "centre"
    lines = Column(
        Text(title, size=services.look.size("title"), bold=True, align=align),
        Text(note, size=min(_size(services), BODY) - 1, ink="text" if run.failed else "muted", align=align),
        gap=4,
        grow=beside,
    )
    edge: Ink = "info" if run.failed else "accent"
    if beside:
        return _card(services, Row(badge, lines, gap=services.look.margin + 4), edge=edge)
    return _card(services, badge, lines, edge=edge)


def pips(run: Run) -> Child:
    """Draw a pip for each board, filled as the lesson goes on."""
    count, at = len(run.lesson.boards), run.place.index
    if run.extra or not 1 < count <= _MOST_PIPS:
        return None

    def paint(surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
        pitch = (rect.w + look.px(_PIP_GAP)) // count
        for index in range(count):
            pip = pygame.Rect(rect.x + index * pitch, 0, pitch - look.px(_PIP_GAP), look.px(8))
            pip.centery = rect.centery
            if index < at + (run.attempt.finished and not run.looking_again):
                rounded_box(surface, look.theme.good, pip, look.px(4))
            else:
                colour = look.theme.accent if index == at else look.theme.muted
                rounded_box(surface, colour, pip, look.px(4), look.px(2 if index == at else 1))

    return Canvas(paint, 8, width=count * (_PIP + _PIP_GAP) - _PIP_GAP)


def waiting_page(
    services: Services, fault: str, pick: Callable[[], object] | None, back: Callable[[], object]
) -> Widget:
    """The page that shows until the first board is ready, or for as long as the lesson has a fault."""
    title = tr("This lesson cannot be opened") if fault else tr("Setting up the lesson…")
    reloads = fault and pick and not services.host.has_file_picker
    advice = Text(tr("Save the file again, and it reloads here."), ink="muted", align="centre")
    below = (
        Text(fault) if fault else None,
        advice if reloads else None,
        Button(tr("Pick the corrected file"), pick, key="pick", icon="open") if fault and pick else None,
        Button(tr("Back"), back, key="back", style="primary"),
    )
    return face_page(services.look, "dead" if fault else "clock", title, *below, width=560)


def _layouts(attempt: Attempt) -> Child:
    step, game = attempt.part_in_view, attempt.game
    if not step.layouts or game.finished:
        return None
    return layouts_figure(attempt.known_position, game.mines, step.layouts, framed=step.show)


def _board_ending(run: Run, wording: words.Wording) -> Widget:
    services, attempt = wording.services, run.attempt
    title, note = words.board_ending(run, wording)
    short = attempt.failure or attempt.over_par
    ink: Ink = "accent" if short else "good"
    text = Text(title, size=_size(services) + 2, bold=True, ink=ink, grow=1)
    line = Row(Picture("icons/help" if short else "icons/check", 28, ink=ink), text)
    return _card(services, line, Text(note, size=min(_size(services), BODY)) if note else None, edge=ink)


def _in_a_band(services: Services, run: Run) -> bool:
    wide = run.attempt.game.cols >= 24
    return services.portrait != (wide and not services.look.compact)


def _roomy(services: Services) -> bool:
    return services.height >= (900 if services.portrait else 600)


def _size(services: Services) -> int:
    return BODY + 3 if _roomy(services) else BODY if services.portrait else 15


def _card(services: Services, *children: Child, edge: Ink | None = None) -> Widget:
    return Card(*children, edge=edge, pad=services.look.margin, gap=services.look.margin // 2)
