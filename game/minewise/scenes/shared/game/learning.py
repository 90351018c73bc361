"""Learning Mode keeps a game out of the records, so the player must agree to it for each game."""

from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.dialogs import Confirm
from minewise.session.controller import Controller


class LearningConsent:
    def __init__(self, controller: Controller, *, given: bool) -> None:
        """Consent is `given` by starting the game with the option on, or by switching it on in the game."""
        self.given = given
        self._controller = controller
        self._asked = False

    def apply(self, wanted: bool) -> Confirm | None:
        """Show or hide the mines, and return the question to ask if consent is needed."""
        session = self._controller.session
        unsure = wanted and not (self.given or session.saw_mines or session.game.finished)
        self._controller.show_mines(wanted and not unsure)
        asked, self._asked, self.given = self._asked, unsure, self.given and wanted
        if asked or not unsure:
            return None
        text = tr("Learning Mode is on. If it shows this game's mines, the game will not be recorded.")
        show = partial(self._controller.show_mines, True)
        return Confirm(tr("Show the mines?"), text, tr("Show them"), show, danger=True)
