"""The bars around a lesson's board."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.run import Run
from minewise.scenes.lesson import cards, words
from minewise.scenes.shared.services import Services
from minewise.ui.board import narration
from minewise.ui.board.view import ZOOM_STEP, BoardView
from minewise.ui.status import Counter, Face, Mood
from minewise.ui.widgets import Button, Centred, Column, Row, Text, Widget
from minewise.ui.widgets.base import Child

Action = Callable[[], object]
Use = Callable[[str], object]  # Presses the control of that name.

_FITS_ANYWHERE = 12  # Squares a side.


def is_large(attempt: Attempt) -> bool:
    return max(attempt.game.rows, attempt.game.cols) > _FITS_ANYWHERE


def top(
    services: Services,
    run: Run,
    attempt: Attempt,
    back: Widget,
    waiting: bool,
    can_sweep: Callable[[], bool],
    use: Use,
) -> Widget:
    look, game, small = services.look, attempt.game, services.look.compact
    height = 48 if small else 56
    pips, tally = cards.pips(run, attempt), words.tally(attempt)
    caption = " · ".join(filter(None, ["" if small and pips else words.place(run), tally]))
    crowded = small and tally and not services.portrait
    name = Column(
        Text(str(run.lesson.title), size=look.size("heading"), bold=True),
        Row(None if crowded else pips, Text(caption or " ", size=look.size("caption"), ink="muted", grow=1)),
        gap=0,
        grow=1,
    )

    def mines() -> tuple[int, bool]:
        return 0 if game.status == "won" else game.mines_left, can_sweep()

    def mood() -> Mood:
        return (
            "clock"
            if waiting
            else "dead"
            if game.status == "lost"
            else "cool"
            if attempt.finished
            else "smile"
        )

    digits, says = max(2 if small else 3, len(str(game.mines))), partial(narration.describe_counter, game)
    counter = Counter(mines, says, key="counter", action=partial(use, "sweep"), digits=digits, height=height)
    face = Face(mood, str, height=height) if services.width >= 460 else None
    return Row(Centred(back), name, counter, face, gap=look.gap)


def onward(services: Services, label: str, action: Action) -> Widget:
    size, grow = services.look.size("bar"), int(services.portrait)
    return Button(label, action, key="next", icon="next", style="primary", size=size, grow=grow)


def why(attempt: Attempt, use: Use) -> Child:
    if attempt.reply and (attempt.reply.move or not attempt.reply.last):
        return Button(_hint_label(attempt), partial(use, "hint"), key="more", icon="right")
    return None


def tools(services: Services, attempt: Attempt, view: BoardView, use: Use) -> Widget:
    game, portrait = attempt.game, services.portrait

    def tool(
        key: str, label: str, action: Action | None = None, icon: str = "", enabled: bool = True
    ) -> Button:
        worded = services.look.text_scale < 1.5 and services.height >= 600 and not action
        asked = not attempt.finished and attempt.step.goal == key
        button = Button(
            label,
            action or partial(use, key),
            key=key,
            icon=icon or key,
            shape="above" if worded else "icon",
            style="primary" if asked else "plain" if key == "hint" else "quiet",
            enabled=enabled or asked,
            grow=1,
        )
        if key in services.settings.keys and services.device != "touch":
            button.tip = f"{label} ({services.key_name(key)})"
        return button

    # Upright there is no room for a second button, so Hint also turns the pages.
    icon = "right" if portrait and attempt.reply and not attempt.reply.last else ""
    row = [
        tool("undo", tr("Undo"), enabled=game.can_undo),
        tool("redo", tr("Redo"), enabled=game.can_redo),
        tool(
            "hint", _hint_label(attempt) if portrait else tr("Hint"), icon=icon, enabled=not attempt.finished
        ),
        tool("restart", tr("Restart")),
    ]
    if not is_large(attempt) and all(step.goal != "zoom" for step in attempt.board.steps):
        return Row(*row)
    zooms = [
        tool("zoom_out", tr("Zoom out"), partial(view.zoom, ZOOM_STEP**-2), "minus"),
        tool("zoom_in", tr("Zoom in"), partial(view.zoom, ZOOM_STEP**2), "plus"),
    ]
    if view.may_turn and portrait and game.cols > game.rows and services.width >= 460:
        turn = partial(services.change, turn_board=not services.settings.turn_board)
        zooms.append(tool("turn", tr("Turn the board"), turn))
    return Row(*row, *zooms) if portrait else Column(Row(*zooms), Row(*row))


def after_lesson(services: Services, more: Action | None, again: Action, to_map: Action | None) -> Widget:
    size, grow = services.look.size("button"), int(services.portrait)
    buttons = (
        Button(label, action, key=key, icon=icon, style="quiet", size=size, grow=grow)
        for key, label, action, icon in (
            ("extra", tr("More like this"), more, "new"),
            ("again", tr("Take it again"), again, "restart"),
            ("map", tr("Course map"), to_map, "lessons"),
        )
        if action
    )
    return Row(*buttons) if services.portrait else Column(*buttons)


def _hint_label(attempt: Attempt) -> str:
    reply = attempt.reply
    if reply and not reply.last:
        return tr("Why?") if reply.place == 0 else tr("Go on")
    return tr("Play it") if reply and reply.move else tr("Hint")
