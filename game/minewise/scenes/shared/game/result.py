"""The card at an ending. It is short, and the figures are behind it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.figures import brief
from minewise.coach.next import NextStep, next_step
from minewise.scenes.shared.board.plan import Plan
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
            self.loss.look_into(self.stakes.analysis)

    def remark(self, session: Session, boards: NextBoard, taught: Collection[str], plan: Plan) -> Remark:
        services, loss, look = self.services, self.loss, self.services.look
        ending, won, replay = self.stakes.ending(session), session.game.status == "won", session.replay()
        assert replay
        ink: Ink = "accent" if ending.picture == "trophy" else "good" if won else "bad"
        title, figures = _title(look, ending, ink), ""
        if not (won or loss.look):  # The buttons come with the verdict, so that none of them ever moves.
            return Remark([title], edge=ink)
        note = ending.note if won or ending.line or session.counted == "won" else ""
        actions = [
            _again(session, boards)._replace(minor=not (won or plan.tall or plan.worded)),
            *loss.actions(),
        ]
        if ending.line:
            copy = partial(services.copy, ending.line)
            actions.append(Action(tr("Copy"), copy, "copy", "copy", minor=not won))
        if not session.began_open:
            figures = _figures(session, replay, timed="efficiency" in taught)
        if won and "efficiency" in taught and not session.began_open:
            actions.append(Action(tr("Figures"), partial(self.open_figures, session), "figures", "records"))
        verdict = Text(loss.look.verdict.headline, size=look.size("card")) if loss.look else None
        if verdict and not plan.tall:  # The verdict takes the title's room, and the time joins the figures.
            title, figures = verdict, " · ".join(filter(None, (seconds_label(ending.ms), figures)))
        if plan.squeezed:  # Next joins the buttons, and its reason takes the figures' line.
            step = self._step()
            go_on = Action(
                tr("Next"),
                lambda: take_step(services, self._step(), replace=True),
                "next",
                "next",
                minor=not won,
            )
            actions.insert(1 if won else len(actions), go_on)
            why = f"{tr('Next: {step}', step=step.title)}. {step.why}"
            onward: Widget = Watch(services, step, self._step, self.refresh)
            notes = [note, why] if won else [figures, note, why]
        else:
            onward, notes = next_button(services, self.refresh, primary=False, replace=True), [figures, note]
        captions = (Text(words, size=look.size("caption"), ink="muted") for words in notes if words)
        return Remark([title, verdict if plan.tall else None, *captions], actions, edge=ink, onward=onward)

    def review(self, session: Session) -> None:
        if replay := session.replay():
            self.services.routes.go(ReviewRoute(replay, self.stakes.best_replay(session)))

    def _step(self) -> NextStep:
        return next_step(self.services.progress, self.services.wall_clock())

    def open_figures(self, session: Session) -> None:
        if replay := session.replay():
            self.open_dialog(dialog := FiguresDialog(replay))
            self.services.tasks.start(dialog.zini_job(), lambda _: self.refresh(), owner=dialog)


def _figures(session: Session, replay: Replay, *, timed: bool) -> str:
    """How far a lost game had got and, for a player who has met them, the speed figures."""
    game = session.game
    parts = [] if game.status == "won" else [tr("{share} cleared", share=f"{int(game.cleared * 100)}%")]
    if timed:
        shown = brief(figures_of(replay, game))
        parts += [f"{one.title} {one.value}" for one in shown if not parts or one.key == "speed"]
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


def _again(session: Session, boards: NextBoard) -> Action:
    if session.board is None or (session.daily and session.game.status == "lost"):
        return Action(tr("Restart"), boards.restart, "again", "restart")
    return Action(tr("New board"), boards.new, "again", "new")


def _title(look: Look, ending: Ending, ink: Ink) -> Widget:
    return Row(
        Picture(ending.picture, 24 if look.compact else 28),
        Text(ending.title, size=look.size("heading"), bold=True, ink=ink, grow=1),
        Text(seconds_label(ending.ms), size=look.size("heading"), bold=True),
    )
