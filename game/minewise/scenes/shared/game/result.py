"""The card at an ending."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.game.boards import NextBoard
from minewise.scenes.shared.game.cards import Remark, icon_button, word_button
from minewise.scenes.shared.game.stakes import Ending
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.ui.form import as_sentences
from minewise.ui.theme import Ink
from minewise.ui.widgets import Picture, Row, Text
from minewise.ui.widgets.base import Child


def spoken(ending: Ending) -> str:
    return as_sentences([ending.title, seconds_label(ending.ms), ending.note])


def result_remark(
    services: Services,
    session: Session,
    ending: Ending,
    boards: NextBoard,
    said: Child,
    why: Callable[[], object] | None,
) -> Remark:
    look, won, replay = services.look, session.game.status == "won", session.replay()
    assert replay
    ink: Ink = "accent" if ending.picture == "trophy" else "good" if won else "bad"
    title = Row(
        Picture(ending.picture, 24 if look.compact else 32),
        Text(ending.title, size=look.size("heading"), bold=True, ink=ink, grow=1),
        Text(seconds_label(ending.ms), size=look.size("heading"), bold=True),
    )
    note = Text(ending.note, size=look.size("caption"), ink="muted") if ending.note else None
    retry = session.board is None or (session.daily and not won)
    label, again = (tr("Restart"), boards.restart) if retry else (tr("New board"), boards.new)
    actions = (
        word_button(look, label, again, "again"),
        icon_button(tr("Why?"), why, "verdict:next", "right") if why else None,
        icon_button(tr("Copy the result"), partial(services.copy, ending.line), "copy", "copy")
        if ending.line
        else None,
        icon_button(tr("Review"), partial(services.routes.go, ReviewRoute(replay)), "review", "review"),
    )
    return Remark([title, said, note], actions, edge=ink)
