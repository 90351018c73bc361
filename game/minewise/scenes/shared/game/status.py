"""The status bar: the counter upper left, the face in the middle, the timer upper right."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, tr_n
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.plan import Plan
from minewise.scenes.shared.boards import logic_label
from minewise.scenes.shared.game.stakes import Stakes, mood
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.ui.board import narration
from minewise.ui.status import Counter, Face
from minewise.ui.widgets import Centred, Chip, Column, Row, Space, Text, Widget
from minewise.ui.widgets.base import Child


def _timer_words(session: Session, clicks: bool) -> str:
    if clicks:
        return tr_n("{n} move.", "{n} moves.", session.game.moves_made)
    return tr_n("{n} second.", "{n} seconds.", session.ms // 1000)


def switch_timer(services: Services, session: Session) -> None:
    services.change(show_clicks=not services.settings.show_clicks)
    services.say(_timer_words(session, services.settings.show_clicks))


def status_bar(
    services: Services,
    session: Session,
    pane: BoardPane,
    new_board: Callable[[], object],
    height: int,
    between: tuple[Child, Child],
    *,
    counts: bool,
) -> Widget:
    """Build the status bar. The two widgets of `between` go on either side of the face."""
    game, clicks = session.game, services.settings.show_clicks

    def can_sweep() -> bool:
        """Check the game as well as the pane, since after a loss the pane may show an earlier position."""
        return pane.can_sweep and not game.finished

    def mines_words() -> str:
        offer = tr("Press to reveal the rest.") if can_sweep() else ""
        return f"{narration.describe_counter(pane.game)} {offer}"

    counter = Counter(
        lambda: (0 if pane.game.status == "won" else pane.game.mines_left, can_sweep()),
        mines_words,
        key="counter",
        action=lambda: services.say(mines_words()) if game.finished else pane.sweep(),
        digits=3 if game.mines < 1000 else 4,
        height=height,
    )
    face = Face(
        lambda: "clock" if pane.controller.dealing else mood(session),
        partial(tr, "New board"),
        action=new_board,
        height=height,
    )
    timer = Counter(
        lambda: (game.moves_made if clicks else session.ms // 1000, clicks),
        partial(_timer_words, session, clicks),
        key="timer",
        action=partial(switch_timer, services, session),
        height=height,
    )
    left, right = (part and Centred(part, width=1000, grow=1) for part in between)
    return Row(
        Row(counter if counts else Space(), left, grow=1),
        face,
        Row(right, timer, grow=1, align="right"),
        gap=0,
    )


def plate(
    services: Services, session: Session, stakes: Stakes, pace: Child, plan: Plan, *, numbered: bool
) -> tuple[Widget, Child]:
    """Name the board and how it counts: in two halves for the status bar, or else in one piece."""
    board, size = session.board, services.look.size("caption")

    def caption(*parts: str) -> Child:
        words = " · ".join(filter(None, parts))
        return Text(words, size=size, ink="muted", align="centre") if words else None

    name, number = stakes.name(session), tr("Board #{n}", n=board.number) if board and numbered else ""
    named = session.fair or (board and board.no_guess and not session.laid_in_view)
    logic = logic_label(board.logic) if board and named else tr("Mines fixed") if board and board.fair else ""
    title = Text(name, size=size + 2, bold=True, align="centre")
    standing = Row(Chip(*chip), align="centre") if (chip := stakes.chip(session)) else pace
    if not plan.plate_in_bar:
        return Column(
            *((title, caption(number, logic)) if plan.tall else (caption(name, number, logic),)),
            standing,
            gap=2,
        ), None
    return Column(title, caption(logic), gap=0), Column(caption(number), standing, gap=2)
