"""The bars around a session's board: the status bar, the board's name, and the tools."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.scenes.shared.session import menus
from minewise.scenes.shared.session.controls import SessionControls
from minewise.session.session import Session
from minewise.ui.board import narration
from minewise.ui.look import BODY, SMALL
from minewise.ui.status import Counter, Face, Mood
from minewise.ui.widgets import Button, Centred, Column, Row, Sized, Space, Text, Widget
from minewise.ui.widgets.base import Child

TOOL_ROOM = 56  # The least that a tool takes of a row, with its gap.
FEWEST_TOOLS = 6


def mood(scene: SessionControls) -> Mood:
    status = scene.session.game.status
    if status == "won":
        return "pirate" if scene.session.saw_mines else "cool"
    return "dead" if status == "lost" else "clock" if scene.dealing else "smile"


def _timer_words(session: Session, clicks: bool) -> str:
    if clicks:
        return tr_n("{n} move.", "{n} moves.", session.game.moves_made)
    return tr_n("{n} second.", "{n} seconds.", session.ms // 1000)


def switch_timer(scene: SessionControls) -> None:
    clicks = not scene.services.settings.show_clicks
    scene.services.change(show_clicks=clicks)
    scene.services.say(_timer_words(scene.session, clicks))


def status_bar(scene: SessionControls) -> Widget:
    services, session, game = scene.services, scene.session, scene.session.game
    height, clicks = 48 if scene.margin < 16 else 64, services.settings.show_clicks

    def mines() -> tuple[int, bool]:
        return 0 if game.status == "won" else game.mines_left, scene.can_sweep

    def mines_words() -> str:
        offer = tr("Press to open the rest.") if scene.can_sweep else ""
        return f"{narration.describe_counter(game)} {offer}"

    def timer() -> tuple[int, bool]:
        return game.moves_made if clicks else session.ms // 1000, clicks

    def corner(key: str, label: str, action: Callable[[], object]) -> Widget:
        return Centred(Button(label, action, key=key, icon=key, shape="icon", style="quiet"))

    digits, timer_words = 3 if game.mines < 1000 else 4, partial(_timer_words, session, clicks)
    dials = Row(
        Counter(mines, mines_words, key="counter", action=scene.sweep, digits=digits, height=height),
        Face(partial(mood, scene), partial(tr, "New board"), action=scene.new_board, height=height),
        Counter(timer, timer_words, key="timer", action=partial(switch_timer, scene), height=height),
        gap=4 if services.width < 420 else 24 if scene.margin > 8 else 12,
        align="centre",
        grow=1,
    )
    pause = corner("pause", tr("Pause"), partial(menus.open_pause, scene))
    return Row(corner("back", tr("Back"), services.routes.back), dials, pause, gap=0)


def identity(scene: SessionControls, heading: str, chip: Child) -> Widget:
    """The level, the board number, and whether the game is practice or assisted."""
    board, shape, text_scale = scene.session.board, scene.arrangement, scene.services.look.text_scale
    if scene.margin < 16 or (shape.stacked and not shape.band):
        words = " · ".join([heading, *([f"#{board.number}"] if board else [])])
        line = Text(words, size=round(SMALL / text_scale**0.7), ink="muted", align="centre")
        if not shape.stacked:
            return Column(line, chip and Row(chip, align="centre"))
        # As tall with a chip as without, so that its coming does not shift the board.
        return Row(line, chip, Sized(Space(), height=round(4 + 20 * text_scale**0.5)), align="centre")
    number = None
    if board:
        number = Button(f"#{board.number}", scene.ask_board_number, key="number", style="quiet", size=15)
        number.tip = tr("Board number")
    name = Text(heading, size=BODY + 2, bold=True, grow=1)
    if shape.stacked:
        return Row(name, chip, number)
    return Column(Row(name, number and Centred(number)), chip and Row(chip, Space()))


def tools(scene: SessionControls, width: int = 0) -> Widget:
    """As many as fit in one row of that width, or with no width, eight in two rows. More has the others."""
    services, game = scene.services, scene.session.game
    worded = scene.margin > 8 and services.look.text_scale < 1.5

    def tool(
        action: str, label: str, press: Callable[[], object], enabled: bool = True, on: bool | None = None
    ) -> Button:
        button = Button(
            label,
            press,
            key=action,
            icon=action,
            shape="above" if worded else "icon",
            style="plain" if action in ("hint", "turn") else "quiet",
            enabled=enabled,
            selected=on,
            grow=1,
        )
        if action in services.settings.keys and services.device != "touch":
            button.tip = f"{label} ({services.key_name(action)})"
        return button

    spare = (width + 8) // (TOOL_ROOM + 8 * worded) - FEWEST_TOOLS if width else 2
    turn = scene.arrangement.offer_turn and spare > 0
    roomy = spare - turn >= 2
    buttons = [
        tool("undo", tr("Undo"), scene.undo, game.can_undo),
        tool("redo", tr("Redo"), scene.redo, game.can_redo),
        tool("hint", tr("Hint"), scene.hint, not game.finished),
        tool("odds", tr("Odds"), scene.toggle_odds, not game.finished, scene.odds.wanted),
        tool("pencil", tr("What if"), scene.toggle_pencil, game.status == "playing", scene.pencil.active),
        tool("turn", tr("Turn"), scene.turn_board, on=scene.board.turned) if turn else None,
        tool("restart", tr("Restart"), scene.ask_restart) if roomy else None,
        tool("new", tr("New"), scene.ask_new_board, scene.session.board is not None) if roomy else None,
        tool("more", tr("More"), partial(menus.open_more, scene)),
    ]
    return Row(*buttons) if width else Column(Row(*buttons[:4]), Row(*buttons[4:]))
