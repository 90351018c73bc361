"""The card of What if."""

from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.game.cards import Action, Remark, heading
from minewise.session.aids import Pencil
from minewise.ui.look import Look
from minewise.ui.theme import Ink
from minewise.ui.widgets import Text


def pencil_remark(look: Look, pane: BoardPane, pencil: Pencil) -> Remark:
    finding = pencil.finding()
    how = tr("Flag a square to suppose a mine, or reveal it to suppose it safe. Nothing opens.")
    ink: Ink = "bad" if pencil.broken else "good" if finding else "text"
    actions = (
        Action(tr("Rub out"), partial(pane.show, Pencil()), "pencil:clear", "erase", minor=True),
        Action(tr("Done"), partial(pane.show, None), "pencil:done", "check", minor=True),
    )
    words = Text(finding or how, size=look.size("card"), ink=ink, room_for=[how])
    return Remark(
        [words], actions, heading(look, "pencil", tr("What if"), ink="info"), "info", needs_modes=True
    )
