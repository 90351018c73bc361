"""What the coach's column can hold: the step, a reply, an ending or a fault."""

from collections.abc import Callable

import pygame

from minewise.base.i18n import tr, translatable
from minewise.coach.events import MAX_STARS
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.replies import Reply, ReplyMood
from minewise.coach.lessons.run import Run
from minewise.scenes.lesson import words
from minewise.scenes.shared.layouts_figure import layouts_figure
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

_MOODS: dict[ReplyMood, tuple[str, str, Ink]] = {
    "note": (translatable("Tip"), "help", "info"),
    "praise": (translatable("Also right"), "check", "good"),
    "hint": (translatable("Hint"), "hint", "accent"),
    "mistake": (translatable("Not that one"), "close", "bad"),
    "guess": (translatable("A guess"), "odds", "bad"),
    "unlucky": (translatable("Bad luck"), "odds", "info"),
}
_PIP, _PIP_GAP, _MOST_PIPS = 20, 4, 8


def coach(run: Run, wording: words.Wording, go_on: Callable[[], object]) -> Widget:
    services, attempt = wording.services, run.attempt
    if attempt.over:
        return _reply(attempt.reply, wording, go_on) if attempt.reply else _board_ending(run, wording)
    task = wording.beat(attempt.instruction)
    note = wording.mode_note
    if pencil := run.controller.pencil:
        note = pencil.finding() or words.pencil_help(wording)
    elif attempt.context.test and not (run.place.index or run.missed):
        note = words.rules_of_a_test()
    step = (
        _heading(services, "lessons", _step_label(run), "info"),
        Text(task, size=_size(services)),
        _layouts(attempt),
        Text(note, size=min(_size(services), BODY) - 1, ink="muted") if note else None,
    )
    if not (reply := attempt.reply):
        return _card(services, *step, edge="info")
    if not services.portrait and services.has_room(height=780):
        return Column(_card(services, *step), _reply(reply, wording, go_on))
    # With room for one card only, the task comes back under a reply's last beat.
    reminder = Text(task, size=SMALL, ink="muted") if reply.last and not reply.move else None
    return _reply(reply, wording, go_on, reminder)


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
    heading, note = words.lesson_ending(run)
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
        Text(heading, size=services.look.size("title"), bold=True, align=align),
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
    heading = tr("This lesson cannot be opened") if fault else tr("Setting up the lesson…")
    reloads = fault and pick and not services.host.has_file_picker
    card = Card(
        Picture("faces/dead" if fault else "faces/clock", 64),
        Text(heading, size=HEADING, bold=True, align="centre"),
        Text(fault) if fault else None,
        Text(tr("Save the file again, and it reloads here."), ink="muted", align="centre")
        if reloads
        else None,
        Button(tr("Pick the corrected file"), pick, key="pick", icon="open") if fault and pick else None,
        Button(tr("Back"), back, key="back", style="primary"),
        gap=16,
    )
    return Sized(Scroll(Centred(card, width=560)), pad=services.look.margin)


def _layouts(attempt: Attempt) -> Child:
    step, game = attempt.step, attempt.game
    if not step.layouts or game.finished:
        return None
    return layouts_figure(attempt.known_position, game.mines, step.layouts, framed=step.show)


def _step_label(run: Run) -> str:
    attempt = run.attempt
    if (count := len(attempt.board.steps)) > 1:
        return tr("Step {n} of {count}", n=attempt.steps.index + 1, count=count)
    return tr("A real game") if attempt.real else tr("Your turn")


def _reply(
    reply: Reply, wording: words.Wording, go_on: Callable[[], object], reminder: Child = None
) -> Widget:
    services, (label, icon, ink) = wording.services, _MOODS[reply.mood]
    said = Text(wording.beat(reply.beat), size=min(_size(services), BODY + 1), grow=1)
    more = None
    if not reply.last and reply.mood != "hint":
        more = Button(tr("Go on"), go_on, key="more", size=services.look.size("button"))
    place = f"{reply.place + 1}/{len(reply.beats)}" if len(reply.beats) > 1 else ""
    heading = _heading(services, icon, tr(label), ink, place)
    if services.portrait and services.width > 316:
        return _card(
            services, Row(Column(heading, Row(said), reminder, grow=1), more and Centred(more)), edge=ink
        )
    return _card(services, heading, Row(said), more, reminder, edge=ink)


def _board_ending(run: Run, wording: words.Wording) -> Widget:
    services, attempt = wording.services, run.attempt
    heading, note = words.board_ending(run, wording)
    short = attempt.failure or attempt.over_par
    ink: Ink = "accent" if short else "good"
    title = Text(heading, size=_size(services) + 2, bold=True, ink=ink, grow=1)
    line = Row(Picture("icons/help" if short else "icons/check", 28, ink=ink), title)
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


def _heading(services: Services, icon: str, label: str, ink: Ink, beside: str = "") -> Child:
    if not _roomy(services):
        return None
    aside = Text(beside, size=SMALL, ink="muted") if beside else None
    return Row(Picture(f"icons/{icon}", 24, ink=ink), Text(label, bold=True, ink=ink, grow=1), aside)
