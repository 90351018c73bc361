"""The card at an ending. It is short, and the figures are behind it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.figures import brief
from minewise.coach.next import NextStep, next_step
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.game.cards import Action, Remark
from minewise.scenes.shared.game.figures import FiguresDialog
from minewise.scenes.shared.game.loss import Loss
from minewise.scenes.shared.game.next_board import NextBoard
from minewise.scenes.shared.game.stakes import Ending, Stakes
from minewise.scenes.shared.next_button import Watch, next_button, take_step
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.solver.explanation import Beat
from minewise.ui.form import as_sentences
from minewise.ui.look import Look
from minewise.ui.theme import Ink
from minewise.ui.widgets import Picture, Row, Text, Widget


@dataclass(frozen=True)
class ResultCard:
    services: Services
    stakes: Stakes
    loss: Loss
    open_dialog: OpenDialog
    refresh: Callable[[], object]

    def announce(self, ended: Session) -> None:
        ending = self.stakes.ending(ended)
        self.services.say(as_sentences([ending.title, seconds_label(ending.ms), ending.note]))
        if ended.game.status == "won":
            self.services.celebrate(grand=ending.picture == "trophy")
        else:
            self.loss.look_into(ended)

    def remark(
        self, session: Session, boards: NextBoard, taught: Collection[str], *, squeezed: bool
    ) -> Remark:
        services, loss, look = self.services, self.loss, self.services.look
        ending, won, replay = self.stakes.ending(session), session.game.status == "won", session.replay()
        assert replay
        note = ending.note if won or ending.line or session.counted == "won" else ""
        actions, figures = [_again(session, boards, short=squeezed), loss.action()], ""
        if ending.line:
            actions.append(Action(tr("Copy"), partial(services.copy, ending.line), "copy", "copy"))
        if won and "efficiency" in taught and not session.began_open:
            shown = brief(figures_of(replay, session.game))
            figures = " · ".join(f"{one.title}\N{NO-BREAK SPACE}{one.value}" for one in shown)
            actions.append(Action(tr("Figures"), partial(self._open_figures, replay), "figures", "records"))
        ink: Ink = "accent" if ending.picture == "trophy" or loss.covered else "good" if won else "bad"
        said = loss.words()
        # The question's line is kept free during the blast, so that asking it moves no button.
        lesson = None if won else Text(said or " ", size=look.size("card"), bold=loss.asking)
        crowded_out = isinstance(said, Beat) or (squeezed and said and not loss.asking)
        title = None if crowded_out else _title(look, ending, ink)
        if squeezed:  # Next joins the buttons, and its reason takes the figures' line.
            step = self._step()
            go_on = Action(
                tr("Next"), lambda: take_step(services, self._step(), replace=True), "next", "next"
            )
            actions.insert(1, go_on)
            why = "" if isinstance(said, Beat) else f"{tr('Next: {step}', step=step.title)}. {step.why}"
            onward: Widget = Watch(services, step, self._step, self.refresh)
            notes = [note, why]
        else:
            onward, notes = next_button(services, self.refresh, primary=False, replace=True), [figures, note]
        captions = (Text(words, size=look.size("caption"), ink="muted") for words in notes if words)
        return Remark([title, lesson, *captions], list(filter(None, actions)), edge=ink, onward=onward)

    def review(self, session: Session) -> None:
        if replay := session.replay():
            self.services.routes.go(ReviewRoute(replay, self.stakes.best_replay(session)))

    def _step(self) -> NextStep:
        return next_step(self.services.progress, self.services.wall_clock())

    def _open_figures(self, replay: Replay) -> None:
        self.open_dialog(dialog := FiguresDialog(replay))
        self.services.tasks.start(dialog.zini_job(), lambda _: self.refresh(), owner=dialog)


def _again(session: Session, boards: NextBoard, *, short: bool) -> Action:
    if session.board is None or (session.daily and session.game.status == "lost"):
        return Action(tr("Restart"), boards.restart, "again", "restart")
    return Action(tr("New") if short else tr("New board"), boards.new, "again", "new")


def _title(look: Look, ending: Ending, ink: Ink) -> Widget:
    return Row(
        Picture(ending.picture, 24 if look.compact else 28),
        Text(ending.title, size=look.size("heading"), bold=True, ink=ink, grow=1),
        Text(seconds_label(ending.ms), size=look.size("heading"), bold=True),
    )
