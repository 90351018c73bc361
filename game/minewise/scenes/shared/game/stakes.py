"""What differs between a game that counts and Practice."""

from typing import NamedTuple, Protocol

from minewise.base.i18n import tr
from minewise.base.jobs import SharedJob
from minewise.coach.analysis.game import Analysis
from minewise.scenes.shared.boards import level_label, size_label
from minewise.scenes.shared.game.scores import Scores
from minewise.session.controller import Keeper
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.ui.status import Mood
from minewise.ui.theme import Ink


class Ending(NamedTuple):
    title: str
    picture: str
    ms: int
    note: str = ""
    line: str = ""  # The Daily has a line of results to copy and share.


class Stakes(Keeper, Protocol):
    practice: bool
    analysis: SharedJob[Analysis] | None  # The keeper begins this analysis when a game ends.

    def name(self, session: Session) -> str: ...

    def chip(self, session: Session) -> tuple[str, Ink] | None:
        """Return a label and its colour if the game is not an ordinary one, such as "Assisted"."""

    def scores(self, session: Session) -> Scores | None: ...

    def best_replay(self, session: Session) -> Replay | None: ...

    def ending(self, session: Session) -> Ending: ...

    def objection(self, session: Session) -> str:
        """Return why this board may not be played now, or an empty string."""

    def left_game(self, session: Session) -> Session | None:
        """Return the game that was left for this board. It can be taken up until this one's first reveal."""

    def give_up_for(self, session: Session) -> None:
        """Give up the game that was left now, without waiting for this board's first reveal."""

    def cost_of_leaving(self, session: Session) -> str: ...


def plain_name(session: Session) -> str:
    return level_label(session.board.level) if session.board else size_label(session.game)


def mood(session: Session) -> Mood:
    status = session.game.status
    if status == "won":
        return "pirate" if session.saw_mines else "cool"
    return "dead" if status == "lost" else "smile"


def plain_ending(session: Session) -> Ending:
    title = tr("You won!") if session.game.status == "won" else tr("You lost")
    return Ending(title, f"faces/{mood(session)}", session.ms)
