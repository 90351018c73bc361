"""The card at an ending. It is short, and the figures are behind it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.figures import brief
from minewise.scenes.shared.board.plan import Plan
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.game.cards import Action, Remark
from minewise.scenes.shared.game.figures import FiguresDialog
from minewise.scenes.shared.game.loss import Loss
from minewise.scenes.shared.game.next_board import NextBoard
from minewise.scenes.shared.game.stakes import Ending, Stakes
from minewise.scenes.shared.next_button import Offer
from minewise.scenes.shared.routes import ReviewRoute
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.session.figures import figures_of
from minewise.session.session import Session
from minewise.ui.form import as_sentences
from minewise.ui.look import Look
from minewise.ui.theme import Ink
from minewise.ui.widgets import Picture, Row, Text, Widget


@dataclass
class ResultCard:
    services: Services
    stakes: Stakes
    loss: Loss
    open_dialog: OpenDialog
    refresh: Callable[[], object]
    _offer: Offer | None = None  # Next, which Practice does not offer.

    def announce(self, ended: Session) -> None:
        ending = self.stakes.ending(ended)
        self._offer = None if self.stakes.practice else Offer(self.services, "game")
        self.services.say(as_sentences([ending.title, seconds_label(ending.ms), ending.note]))
        if ended.game.status == "won":
            self.services.celebrate(grand=ending.picture == "trophy")
        else:
            self.loss.look_into(self.stakes.analysis)

    def remark(self, session: Session, boards: NextBoard, taught: Collection[str], plan: Plan) -> Remark:
        look, verdict = self.services.look, self.loss.look and self.loss.look.verdict
        ending, won = self.stakes.ending(session), session.game.status == "won"
        ink: Ink = "accent" if ending.picture == "trophy" else "good" if won else "bad"
        words = [_title(look, ending, ink)]
        if not (won or verdict):  # The buttons come with the verdict, so that none of them ever moves.
            return Remark(words, edge=ink)
        figures = _figures(session, timed="efficiency" in taught)
        if verdict:
            words.append(Text(verdict.headline, size=look.size("card")))
        if verdict and not plan.tall:  # The verdict takes the title's room, and the time joins the figures.
            words, figures = words[1:], [seconds_label(ending.ms), *figures]
        notes = [" · ".join(figures), ending.note if won or ending.line or session.counted == "won" else ""]
        actions = self._actions(session, boards, taught, plan)
        offer = self._offer if self._offer and self._offer.shown else None
        onward = (offer.watch if plan.squeezed else offer.button)(self.refresh) if offer else None
        if offer and plan.squeezed:  # Next joins the buttons, and a win has room for its reason.
            step = offer.step
            why = f"{tr('Next: {step}', step=step.title)}. {step.why}" if step else tr("Next")
            go_on = Action(tr("Next") if won else why, offer.take, "next", "next", minor=not won)
            actions.insert(0 if offer.leads else 1 if won else len(actions), go_on)
            notes.append(why if won and step else "")
        words += [Text(note, size=look.size("caption"), ink="muted") for note in notes if note]
        leads = plan.squeezed or not (offer and offer.leads)
        return Remark(words, actions, edge=ink, onward=onward, leads=leads)

    def _actions(
        self, session: Session, boards: NextBoard, taught: Collection[str], plan: Plan
    ) -> list[Action]:
        """After a loss the verdict's buttons need the room, so the others may be only icons."""
        won, line = session.game.status == "won", self.stakes.ending(session).line
        again = _again(session, boards)._replace(minor=not (won or plan.tall or plan.worded))
        actions = [again, *self.loss.actions()]
        if line:
            copy = partial(self.services.copy, line)
            actions.append(Action(tr("Copy"), copy, "copy", "copy", minor=not (won or plan.tall)))
        if won and "efficiency" in taught and not session.began_open:
            show = partial(self.open_figures, session)
            actions.append(Action(tr("Figures"), show, "figures", "records", minor=plan.squeezed))
        return actions

    def review(self, session: Session, new_board: Callable[[], object]) -> None:
        if replay := session.replay():
            self.services.routes.go(ReviewRoute(replay, self.stakes.best_replay(session), again=new_board))

    def open_figures(self, session: Session) -> None:
        if replay := session.replay():
            self.open_dialog(FiguresDialog(replay))


def _figures(session: Session, *, timed: bool) -> list[str]:
    """How far a lost game had got and, for a player who has met them, the speed figures."""
    game, replay = session.game, session.replay()
    if session.began_open or replay is None:
        return []
    won, shown = game.status == "won", brief(figures_of(replay, game)) if timed else []
    parts = [] if won else [tr("{share} cleared", share=f"{int(game.cleared * 100)}%")]
    parts += [tr("Speed {speed} 3BV/s", speed=one.value) for one in shown if one.key == "speed"]
    parts += [f"{one.title} {one.value}" for one in shown if won and one.key == "efficiency"]
    return [part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts]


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
