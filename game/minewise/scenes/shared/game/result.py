"""The card at the end of a game. It is kept short, and the figures are one press away."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr, tr_n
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

_ROOM_FOR_NEXT = 96  # A phone whose board leaves this much height spare has room for the whole card.


@dataclass
class ResultCard:
    services: Services
    stakes: Stakes
    loss: Loss
    open_dialog: OpenDialog
    refresh: Callable[[], object]
    _offer: Offer | None = None  # Practice does not offer Next.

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
        if verdict:  # Where room is short, the verdict takes the title's place.
            words = [*(words if plan.tall else ()), Text(verdict.headline, size=look.size("card"))]
        note = ending.note if won or ending.line or session.counted == "won" else ""
        figures = figures[:1] if note and not plan.tall else figures
        notes = [" · ".join(figures), note]
        spare = plan.board[1] - plan.square * max(session.game.rows, session.game.cols)
        cramped = plan.squeezed and spare < look.grown(_ROOM_FOR_NEXT)
        actions = self._actions(session, boards, plan, figures=bool(won and figures) and not cramped)
        offer = self._offer if self._offer and self._offer.shown else None
        onward = (offer.watch if cramped else offer.button)(self.refresh) if offer else None
        if offer and cramped:  # Next joins the buttons, and a note says where it leads.
            go_on = Action(tr("Next"), offer.take, "next", "next")
            actions.insert(0 if offer.leads else 1 if won else len(actions), go_on)
            if step := offer.step:
                notes[0] = " · ".join([*(() if won else figures), tr("Next: {step}", step=step.title)])
        words += [Text(note, size=look.size("caption"), ink="muted") for note in notes if note]
        leads = cramped or not (offer and offer.leads)
        return Remark(words, actions, edge=ink, onward=onward, leads=leads)

    def _actions(self, session: Session, boards: NextBoard, plan: Plan, *, figures: bool) -> list[Action]:
        won, line = session.game.status == "won", self.stakes.ending(session).line
        actions = [_again(session, boards), *self.loss.actions()]
        if line:
            copy = partial(self.services.copy, line)
            actions.append(Action(tr("Copy"), copy, "copy", "copy", minor=not (won or plan.tall)))
        if figures:
            show = partial(self.open_figures, session)
            actions.append(Action(tr("Statistics"), show, "figures", "records"))
        return actions

    def review(self, session: Session, new_board: Callable[[], object]) -> None:
        if replay := session.replay():
            self.services.routes.go(ReviewRoute(replay, self.stakes.best_replay(session), again=new_board))

    def open_figures(self, session: Session) -> None:
        if replay := session.replay():
            self.open_dialog(FiguresDialog(replay))


def _figures(session: Session, *, timed: bool) -> list[str]:
    """How far a lost game had got, or a win's speed figures for a player who has met them."""
    game, replay = session.game, session.replay()
    if session.began_open or replay is None:
        return []
    if game.status == "lost":
        return [tr("{share} cleared", share=f"{int(game.cleared * 100)}%")]
    figures = figures_of(replay, game)
    if not (timed and figures.speed and figures.clicks):
        return []
    work = tr_n(
        "{n} click on a {bbbv}-click board (3BV)",
        "{n} clicks on a {bbbv}-click board (3BV)",
        figures.clicks,
        bbbv=figures.bbbv,
    )
    return [
        work,
        tr("3BV a second: {speed}", speed=f"{figures.speed:.2f}").replace(" ", "\N{NO-BREAK SPACE}"),
    ]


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
