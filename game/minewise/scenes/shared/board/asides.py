"""Passing words about a board: what the Fair rule has just done, and the offer of Quick Flags."""

from minewise.base.i18n import tr
from minewise.coach.events import TipShown
from minewise.engine.game import Step
from minewise.scenes.shared.services import Services
from minewise.session.session import Session

_HOLDS_FOR_A_TIP = 3  # A player who sets this many flags by long press is in the habit of it.
_QUICK_FLAGS = "quick-flags"


class Asides:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._told_of: Session | None = None  # This session's player was told that its mines are fixed.
        self._holds = 0

    def moved(self, session: Session, step: Step) -> None:
        """Announce a forced guess. A loss removes the notice, which would seem to be about the mine."""
        words, notices = tr("No way to know, so it was safe."), self._services.notices
        if session.had_to_guess:
            self._services.notice(words)
            self._services.sound("right")
        elif step.exploded and notices.waiting[:1] == [words]:
            notices.dismiss()

    def follow(self, session: Session) -> None:
        """Say once that the Fair rule has stopped, and why."""
        if session.board and session.board.fair and not session.fair and session is not self._told_of:
            self._told_of = session
            why = tr("This board is too tangled to judge.") if session.tangled else tr("You saw the mines.")
            self._services.notice(f"{why} {tr('From here the mines stay where they are, as on Classic.')}")

    def flagged_by_holding(self) -> None:
        services, self._holds = self._services, self._holds + 1
        wanted = self._holds == _HOLDS_FOR_A_TIP and not services.settings.quick_flags
        if wanted and all(tip.control != _QUICK_FLAGS for tip in TipShown.all(services.progress)):
            TipShown(control=_QUICK_FLAGS).add_to(services.progress)
            services.notice(tr("Tip: with Quick Flags, in Options, one tap on a number can set its flags."))
