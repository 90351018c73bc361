"""The options, in four tabs. Each applies at once."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import LANGUAGES, tr
from minewise.scenes.options.data import data_page
from minewise.scenes.options.keys import keys_card
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.storage.settings import RANGES
from minewise.storage.store import Store
from minewise.ui.widgets import Button, Card, Choice, Column, Grid, Stepper, Switch, Text, Widget


class OptionsScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store = store
        self._tab = "game"
        self.refresh(focus="tab:game")

    def title(self) -> str:
        return tr("Options")

    def build(self) -> Widget:
        labels = {"game": tr("Game"), "comfort": tr("Comfort"), "keys": tr("Keys"), "data": tr("Data")}
        bodies: dict[str, Callable[[], Widget]] = {
            "game": self._game,
            "comfort": self._comfort,
            "keys": partial(keys_card, self),
            "data": partial(data_page, self, self._store),
        }
        tabs = Choice(
            labels, self._tab, self._open_tab, key="tab", least=round(64 / self.services.look.text_scale)
        )
        return self.page(
            Column(self.header(self.title()), tabs, gap=self.margin), Column(bodies[self._tab]()), width=880
        )

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.form.attention.scrolled.clear()

    def _game(self) -> Widget:
        play = Card(
            self._switch("opening_move", tr("Opening Move"), tr("The first reveal always opens an area.")),
            self._switch("area_open", tr("Area Open"), tr("A plain click or tap on a number chords.")),
            self._switch(
                "open_remaining",
                tr("Open Remaining"),
                tr("With every flag placed, the counter opens the rest."),
            ),
            self._switch("marks", tr("Marks"), tr("Flagging cycles flag, question mark, blank.")),
            gap=16,
        )
        peek = tr(
            "Hold {key} or use Peek to see under a square. That game is not recorded.",
            key=self.services.key_name("peek"),
        )
        aids = Card(
            self._switch("show_clicks", tr("Show Clicks"), tr("The timer shows moves instead of time.")),
            self._switch("allow_cheating", tr("Allow Cheating"), peek),
            self._switch(
                "learning_mode",
                tr("Learning Mode"),
                tr("See through every cover. That game is not recorded."),
            ),
            gap=16,
        )
        return Grid(play, aids, least=400, gap=self.margin)

    def _comfort(self) -> Widget:
        host = self.services.host
        themes = {"dark": tr("Dark"), "light": tr("Light"), "high-contrast": tr("High contrast")}
        sight = Card(
            self._choice("theme", tr("Theme"), themes),
            self._choice("language", tr("Language"), {"auto": tr("Automatic"), **LANGUAGES}),
            self._stepper("text_size", tr("Text size"), "%"),
            self._switch("reduced_motion", tr("Reduced motion"), tr("No ripples, confetti or fades.")),
            Button(
                tr("Full screen"),
                host.toggle_fullscreen,
                key="fullscreen",
                icon="fit",
                style="quiet",
                size=15,
            ),
            gap=16,
        )
        speech = tr("Read the game aloud, through a screen reader or the system's voice. F2 switches it.")
        sound_and_touch = Card(
            self._stepper("volume", tr("Volume"), "%"),
            self._stepper("long_press_ms", tr("Long press"), " ms"),
            None if host.has_own_speech else self._switch("speech", tr("Speech"), speech),
            self._switch("left_handed", tr("Left-handed"), tr("Mirror the Reveal, Flag and Chord buttons.")),
            self._switch(
                "turn_board", tr("Turn the board"), tr("Stand a wide board upright in an upright window.")
            ),
            gap=16,
        )
        return Grid(sight, sound_and_touch, least=400, gap=self.margin)

    def _switch(self, option: str, label: str, detail: str) -> Widget:
        return Switch(
            label,
            getattr(self.services.settings, option),
            partial(self._set, option),
            key=option,
            detail=detail,
        )

    def _stepper(self, option: str, label: str, unit: str) -> Widget:
        value = getattr(self.services.settings, option)
        return Stepper(label, value, RANGES[option], partial(self._set, option), key=option, unit=unit)

    def _choice(self, option: str, label: str, labels: dict[str, str]) -> Widget:
        chosen = getattr(self.services.settings, option)
        return Column(Text(label, bold=True), Choice(labels, chosen, partial(self._set, option), key=option))

    def _set(self, option: str, value: object) -> None:
        self.services.change(**{option: value})
        self.refresh(focus=self.form.attention.focus)
        if option == "volume":
            self.services.sound("flag")
