"""The card at an ending. It is short, and the figures are behind it."""

from collections.abc import Callable, Collection
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.learner.next_step import next_step
from minewise.coach.speed.figures import brief
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.game.boards import NextBoard
from minewise.scenes.shared.game.cards import Action, Remark
from minewise.scenes.shared.game.loss import Loss
from minewise.scenes.shared.game.stakes import Ending
from minewise.scenes.shared.next_button import next_button, take_step
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.services import Services
from minewise.session.figures import figures_of
from minewise.session.session import Session
from minewise.ui.form import as_sentences
from minewise.ui.theme import Ink
from minewise.ui.widgets import Picture, Row, Text


def spoken(ending: Ending) -> str:
    return as_sentences([ending.title, seconds_label(ending.ms), ending.note])


def result_remark(
    services: Services,
    session: Session,
    ending: Ending,
    loss: Loss,
    boards: NextBoard,
    taught: Collection[str],
    show_figures: Callable[[], object],
    refresh: Callable[[], object],
    *,
    squeezed: bool,
) -> Remark:
    look, won, replay = services.look, session.game.status == "won", session.replay()
    assert replay
    ink: Ink = "accent" if ending.picture == "trophy" or loss.covered else "good" if won else "bad"
    title = Row(
        Picture(ending.picture, 24 if look.compact else 28),
        Text(ending.title, size=look.size("heading"), bold=True, ink=ink, grow=1),
        Text(seconds_label(ending.ms), size=look.size("heading"), bold=True),
    )
    lesson = Text(loss.words(), size=look.size("card")) if loss.look else None
    figures = "efficiency" in taught and not session.began_open
    notes = [ending.note] if won or ending.line else []
    if figures and won:
        shown = brief(figures_of(replay, session.game))
        notes.insert(0, " · ".join(f"{figure.title}\N{NO-BREAK SPACE}{figure.value}" for figure in shown))
    again = Action(tr("New board"), boards.new, "again", "new")
    if session.board is None or (session.daily and not won):
        again = Action(tr("Restart"), boards.restart, "again", "restart")
    review = partial(services.routes.go, ReviewRoute(replay))
    first, *others = *loss.actions(), again
    onward = None
    if squeezed:
        step = next_step(services.progress, services.wall_clock())
        others.insert(0, Action(tr("Next"), partial(take_step, services, step, replace=True), "next", "next"))
        notes.append(step.sentence)
    else:
        onward = next_button(services, refresh, primary=False, replace=True)
    actions = (
        first,
        *others,
        Action(tr("Copy the result"), partial(services.copy, ending.line), "copy", "copy")
        if ending.line
        else None,
        Action(tr("Figures"), show_figures, "figures", "records") if figures and won else None,
        Action(tr("Review"), review, "review", "review") if "review" in taught else None,
    )
    captions = [Text(note, size=look.size("caption"), ink="muted") for note in notes if note]
    words = [lesson] if loss.covered else [title, lesson, *captions]
    return Remark(words, [action for action in actions if action], edge=ink, onward=onward)
