"""The bars around a lesson's board. A control is there once it is taught, or when a step asks for it."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.lessons.run import LIVES, Run
from minewise.scenes.lesson import cards, words
from minewise.scenes.lesson.cards import Press
from minewise.scenes.shared.board.layout import is_large
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.ui.board import narration
from minewise.ui.board.view import ZOOM_STEP
from minewise.ui.status import Counter, Face, Mood
from minewise.ui.theme import Style
from minewise.ui.widgets import Button, Centred, Column, Picture, Row, Sized, Text, Widget
from minewise.ui.widgets.base import Child


def top(
    run: Run, wording: words.Wording, back: Widget, pane: BoardPane, can_sweep: Callable[[], bool], use: Press
) -> Widget:
    services, attempt = wording.services, run.attempt
    look, game, small = services.look, attempt.game, services.look.compact
    height = 48 if small else 56
    pips, tally, hearts = cards.pips(run), words.tally(attempt), _hearts(run, 16 if small else 28)
    caption = " · ".join(filter(None, ["" if small and pips else words.place(run), tally]))
    crowded = small and tally and (hearts or not services.portrait)
    under = Text(caption or " ", size=look.size("caption"), ink="muted", grow=1)
    name = Column(
        Text(str(run.lesson.title), size=look.size("heading"), bold=True),
        Row(hearts if small else None, None if crowded else pips, under),
        gap=0,
        grow=1,
    )

    def mines() -> tuple[int, bool]:
        return 0 if game.status == "won" else game.mines_left, can_sweep()

    def mood() -> Mood:
        if pane.waiting or pane.controller.locked:
            return "clock"
        return "dead" if game.status == "lost" else "cool" if attempt.finished else "smile"

    digits, says = max(2 if small else 3, len(str(game.mines))), partial(narration.describe_counter, game)
    counter = Counter(mines, says, key="counter", action=partial(use, "sweep"), digits=digits, height=height)
    face = Face(mood, str, height=height) if services.width >= 460 else None
    return Row(
        Centred(back),
        name,
        None if small else hearts,
        counter if "counter" in wording.features else None,
        face,
        gap=look.gap,
    )


def onward(run: Run, services: Services, use: Press) -> Child:
    """Build the button that goes on, once the board has nothing more to ask."""
    attempt = run.attempt
    if not (attempt.over or attempt.asks_for("review")):
        return None
    label, control = tr("Next"), "next"
    if attempt.failure == "lost":
        label = tr("Look again")
    elif attempt.failure == "wasteful" or (run.looking_again and attempt.over):
        label = tr("New board")
    elif attempt.asks_for("review"):
        label, control = tr("Review"), "review"
    size = services.look.size("bar")
    style: Style = "plain" if attempt.reply else "primary"  # A reply's own button leads the way.
    button = Button(label, partial(use, control), key="next", icon=control, style=style, size=size)
    return button if services.look.compact else Sized(button, height=services.look.grown(56))


def tool(
    services: Services,
    key: str,
    label: str,
    action: Callable[[], object],
    icon: str = "",
    *,
    asked: bool = False,
    enabled: bool = True,
    selected: bool | None = None,
    worded: bool = True,
) -> Widget:
    worded &= services.look.text_scale < 1.5 and services.height >= 600
    button = Button(
        label,
        action,
        key=key,
        icon=icon or key,
        shape="above" if worded else "icon",
        style="primary" if asked else "plain" if key == "hint" else "quiet",
        enabled=enabled or asked,
        selected=selected,
        grow=1,
        repeats=key == "hint",
    )
    if (keyed := services.with_key(label, key)) != label:
        button.tip = keyed
    return button


def tools(run: Run, wording: words.Wording, pane: BoardPane, use: Press) -> list[Widget]:
    services, attempt, view = wording.services, run.attempt, pane.view
    game, teaches = attempt.game, attempt.board.teaches
    row: list[Widget] = []

    def add(control: str, feature: str, label: str, *, enabled: bool = True, on: bool | None = None) -> None:
        if attempt.offers(control) and (feature in wording.features or teaches(control)):
            asked = attempt.asks_for("suppose" if control == "pencil" else control) and not on
            press = partial(use, control)
            row.append(tool(services, control, label, press, asked=asked, enabled=enabled, selected=on))

    if attempt.real and game.finished:
        if not teaches("review"):
            add("review", "review", tr("Review"))
        if attempt.failure == "lost":
            row.append(tool(services, "new", tr("New board"), partial(use, "new")))
        return row
    add("undo", "undo", tr("Undo"), enabled=game.can_undo or attempt.what_if)
    add("redo", "undo", tr("Redo"), enabled=game.can_redo)
    if row or not (attempt.over or attempt.asks_for("next") or attempt.mid_step):  # Hint waits for a task.
        add("hint", "hint", tr("Hint"), enabled=not attempt.over)
    if teaches("suppose") or "suppose" in attempt.context.known:
        add("pencil", "what-if", tr("What if"), enabled=not attempt.over, on=attempt.what_if)
    add("odds", "odds", tr("Odds"), on=attempt.odds_asked)
    add("restart", "restart", tr("Restart"))
    if is_large(game) or teaches("zoom"):
        zoom = partial(tool, services, worded=False)
        pinches = services.look.compact and services.inputs.touched  # A phone has no room for more buttons.
        if ("zoom" in wording.features and not pinches) or teaches("zoom"):
            row.append(zoom("zoom_out", tr("Zoom out"), partial(view.zoom, ZOOM_STEP**-2), "minus"))
            row.append(zoom("zoom_in", tr("Zoom in"), partial(view.zoom, ZOOM_STEP**2), "plus"))
        if view.can_turn and services.width >= 460:
            row.append(zoom("turn", tr("Turn the board"), view.turn))
    return row


def _hearts(run: Run, size: int) -> Child:
    if not run.attempt.context.test:
        return None
    hearts = (
        Picture("heart" if life < run.lives else "heart-empty", size, says="" if life else words.lives(run))
        for life in range(LIVES)
    )
    return Row(*hearts, gap=size // 7)
