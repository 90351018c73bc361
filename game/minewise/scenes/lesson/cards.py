"""What the coach's column can hold: the step, a reply, an ending or a fault."""

from collections.abc import Callable

import pygame

from minewise.base.i18n import tr, translatable
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.replies import Mood
from minewise.coach.lessons.run import Run
from minewise.coach.lessons.stars import MAX_STARS
from minewise.scenes.lesson import words
from minewise.scenes.shared.services import Services
from minewise.ui.look import BODY, HEADING, SMALL, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.text import Align
from minewise.ui.theme import Ink
from minewise.ui.widgets import (
    Button,
    Canvas,
    Card,
    Centred,
    Column,
    Picture,
    Row,
    Scroll,
    Sized,
    Text,
    Widget,
)
from minewise.ui.widgets.base import Child

_MOODS: dict[Mood, tuple[str, str, Ink]] = {
    "note": (translatable("Tip"), "help", "info"),
    "praise": (translatable("Also right"), "check", "good"),
    "hint": (translatable("Hint"), "hint", "accent"),
    "mistake": (translatable("Not that one"), "close", "bad"),
    "guess": (translatable("A guess"), "odds", "bad"),
    "unlucky": (translatable("Bad luck"), "odds", "info"),
}
_PIP, _PIP_GAP, _MOST_PIPS = 20, 4, 8


def coach(services: Services, run: Run, attempt: Attempt) -> Widget:
    count, reply = len(attempt.board.steps), attempt.reply
    if attempt.finished:
        return _lesson_ending(services, run) if run.on_last_board else _board_ending(services, attempt)
    label = tr("Step {n} of {count}", n=attempt.step_index + 1, count=count) if count > 1 else tr("Your turn")
    task = words.for_device(attempt.instruction, services)
    step = _heading(services, "lessons", label, "info"), Text(task, size=_size(services))
    if not reply:
        return _card(services, *step, edge="info")
    label, icon, ink = _MOODS[reply.mood]
    place = f"{reply.place + 1}/{len(reply.pages)}" if len(reply.pages) > 1 else ""
    said = (
        _heading(services, icon, tr(label), ink, place),
        Text(words.for_device(reply.page, services), size=min(_size(services), BODY + 1)),
    )
    if not services.portrait and services.height >= 600 * services.look.text_scale:
        return Column(_card(services, *step), _card(services, *said, edge=ink))
    # With room for one card only, the task comes back under a reply's last page.
    reminder = Text(task, size=SMALL, ink="muted") if reply.last and not reply.move else None
    return _card(services, *said, reminder, edge=ink)


def pips(run: Run, attempt: Attempt) -> Child:
    """One for each board, filled as the lesson goes on."""
    count = len(run.lesson.boards)
    if run.extra or not 1 < count <= _MOST_PIPS:
        return None

    def paint(surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
        pitch = (rect.w + look.px(_PIP_GAP)) // count
        for index in range(count):
            pip = pygame.Rect(rect.x + index * pitch, 0, pitch - look.px(_PIP_GAP), look.px(8))
            pip.centery = rect.centery
            if index < run.index + attempt.finished:
                rounded_box(surface, look.theme.good, pip, look.px(4))
            else:
                colour = look.theme.accent if index == run.index else look.theme.muted
                rounded_box(surface, colour, pip, look.px(4), look.px(2 if index == run.index else 1))

    return Canvas(paint, 8, width=count * (_PIP + _PIP_GAP) - _PIP_GAP)


def waiting_page(services: Services, fault: str, is_file: bool, back: Callable[[], object]) -> Widget:
    """Until the first board is ready, or for as long as the lesson has a fault."""
    heading = tr("This lesson cannot be opened") if fault else tr("Setting up the lesson…")
    advice = Text(tr("Save the file again, and it reloads here."), ink="muted", align="centre")
    card = Card(
        Picture("faces/dead" if fault else "faces/clock", 64),
        Text(heading, size=HEADING, bold=True, align="centre"),
        Text(fault) if fault else None,
        advice if fault and is_file else None,
        Button(tr("Back"), back, key="back", style="primary"),
        gap=16,
    )
    return Sized(Scroll(Centred(card, width=560)), pad=services.look.margin)


def _roomy(services: Services) -> bool:
    return services.height >= (900 if services.portrait else 600)


def _size(services: Services) -> int:
    return BODY + 3 if _roomy(services) else BODY if services.width >= 460 and services.portrait else 15


def _card(services: Services, *children: Child, edge: Ink | None = None) -> Widget:
    return Card(*children, edge=edge, pad=services.look.margin, gap=services.look.margin // 2)


def _heading(services: Services, icon: str, label: str, ink: Ink, beside: str = "") -> Child:
    if not _roomy(services):
        return None
    aside = Text(beside, size=SMALL, ink="muted") if beside else None
    return Row(Picture(f"icons/{icon}", 24, ink=ink), Text(label, bold=True, ink=ink, grow=1), aside)


def _board_ending(services: Services, attempt: Attempt) -> Widget:
    heading, note = words.board_ending(attempt, services)
    ink: Ink = "accent" if attempt.over_par else "good"
    line = Row(
        Picture("icons/check", 28, ink=ink),
        Text(heading, size=_size(services) + 2, bold=True, ink=ink, grow=1),
    )
    return _card(services, line, Text(note, size=min(_size(services), BODY)) if note else None, edge=ink)


def _lesson_ending(services: Services, run: Run) -> Widget:
    heading, note = words.lesson_ending(run)
    beside = services.portrait
    side = 64 if _roomy(services) else 36
    earned = Row(
        *(
            Picture(
                "star" if n < run.stars else "star-empty", side, says="" if n else words.star_count(run.stars)
            )
            for n in range(MAX_STARS)
        ),
        gap=side // 8,
        align="centre",
    )
    align: Align = "left" if beside else "centre"
    lines = Column(
        Text(
            heading,
            size=services.look.size("title"),
            bold=True,
            align=align,
        ),
        Text(note, size=min(_size(services), BODY) - 1, ink="muted", align=align),
        Text(str(run.lesson.summary), align=align) if _roomy(services) and run.lesson.summary else None,
        gap=4,
        grow=beside,
    )
    if beside:
        return _card(services, Row(earned, lines, gap=services.look.margin + 4), edge="accent")
    return _card(services, earned, lines, edge="accent")
