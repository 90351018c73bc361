"""The pages of switches, steppers and choices."""

from functools import partial

from minewise.base.i18n import LANGUAGES, tr
from minewise.scenes.shared.services import Services
from minewise.storage.settings import RANGES
from minewise.ui.look import SMALL
from minewise.ui.skin_preview import SkinButton
from minewise.ui.theme import skin_names
from minewise.ui.widgets import Button, Card, Choice, Column, GridBox, Stepper, Switch, Text, Widget
from minewise.ui.widgets.base import Child


class Pages:
    def __init__(self, services: Services) -> None:
        self._services = services

    def game(self) -> Widget:
        peek = tr(
            "Hold {key} or use Peek to see under a square. That game is not recorded.",
            key=self._services.key_name("peek"),
        )
        rules = self._card(
            tr("Rules"),
            self._switch("opening_move", tr("Opening Move"), tr("The first move always reveals an area.")),
            self._switch("area_open", tr("Area Open"), tr("A plain click or tap on a number chords.")),
            self._switch(
                "open_remaining",
                tr("Open Remaining"),
                tr("With every flag placed, the counter reveals the rest."),
            ),
            self._switch(
                "quick_flags",
                tr("Quick Flags"),
                tr("Pressing a number flags its covers, if they must all be mines."),
            ),
            self._switch("marks", tr("Marks"), tr("Flagging cycles flag, question mark, blank.")),
        )
        aids = self._card(
            tr("Aids"),
            self._switch("show_clicks", tr("Show Clicks"), tr("The timer shows moves instead of time.")),
            self._switch(
                "live_pace", tr("Live pace"), tr("Show how far you are ahead of your best, or behind.")
            ),
            self._switch("allow_cheating", tr("Allow Cheating"), peek),
            self._switch(
                "learning_mode",
                tr("Learning Mode"),
                tr("See through every cover. That game is not recorded."),
            ),
        )
        return self._side_by_side(rules, aids)

    def look(self) -> Widget:
        services, look = self._services, self._services.look
        skins = (
            SkinButton(
                name, name == services.settings.theme, partial(self._set, "theme", name), key=f"theme:{name}"
            )
            for name in skin_names()
        )
        turns = {"auto": tr("To fit"), "always": tr("Always"), "never": tr("Never")}
        squares = self._card(
            tr("Squares"),
            self._square_size(),
            self._switch(
                "dim_finished", tr("Dim finished numbers"), tr("Those with nothing left to reveal fade.")
            ),
        )
        window = self._card(
            tr("Window"),
            self._choice("turn", tr("Turn the board"), turns),
            Button(
                tr("Full screen"),
                services.host.toggle_fullscreen,
                key="fullscreen",
                icon="fit",
                style="quiet",
                size=15,
            ),
        )
        previews = GridBox(*skins, least=round(96 / look.text_scale), most=len(skin_names()), fill=False)
        return Column(self._card(tr("Skin"), previews), self._side_by_side(squares, window), gap=look.margin)

    def comfort(self) -> Widget:
        speech = tr("Read the game aloud, through a screen reader or the system's voice. F3 switches it.")
        senses = self._card(
            tr("Sight and sound"),
            self._stepper("text_size", tr("Text size"), "%"),
            self._stepper("volume", tr("Volume"), "%"),
            self._choice("language", tr("Language"), {"auto": tr("Automatic"), **LANGUAGES}),
            self._switch("reduced_motion", tr("Reduced motion"), tr("No ripples, confetti or fades.")),
            None if self._services.host.has_own_speech else self._switch("speech", tr("Speech"), speech),
        )
        touch = self._card(
            tr("Finger"),
            self._stepper("long_press_ms", tr("Long press"), "\xa0ms"),
            self._switch("hold_reveals", tr("Hold to reveal"), tr("In Flag mode, a long press reveals.")),
            self._switch("mode_bar", tr("Mode buttons"), tr("Show Reveal, Flag and Chord with a mouse too.")),
            self._switch("left_handed", tr("Left-handed"), tr("Mirror the Reveal, Flag and Chord buttons.")),
        )
        return self._side_by_side(senses, touch)

    def _side_by_side(self, *cards: Widget) -> Widget:
        return GridBox(*cards, least=380, gap=self._services.look.margin)

    def _card(self, heading: str, *rows: Child) -> Widget:
        title = Text(heading.upper(), size=SMALL, bold=True, ink="accent")
        return Card(title, *rows, gap=self._services.look.gap + 4, pad=self._services.look.gap + 4)

    def _switch(self, option: str, label: str, detail: str) -> Widget:
        on = getattr(self._services.settings, option)
        return Switch(label, on, partial(self._set, option), key=option, detail=detail)

    def _stepper(self, option: str, label: str, unit: str) -> Widget:
        value = getattr(self._services.settings, option)
        return Stepper(label, value, RANGES[option], partial(self._set, option), key=option, unit=unit)

    def _square_size(self) -> Widget:
        """Build the square size stepper, where one step below the least size means fitting the window."""
        size, sizes = self._services.settings.square_size, RANGES["square_size"]
        fit = sizes.start - sizes.step

        def choose(chosen: int) -> None:
            self._services.change(square_size=chosen if chosen >= sizes.start else 0, zooms={})

        shown, allowed = f"{size}\xa0px" if size else tr("Auto"), range(fit, sizes.stop, sizes.step)
        return Stepper(tr("Square size"), size or fit, allowed, choose, key="square_size", shown=shown)

    def _choice(self, option: str, label: str, labels: dict[str, str]) -> Widget:
        chosen = getattr(self._services.settings, option)
        return Column(Text(label, bold=True), Choice(labels, chosen, partial(self._set, option), key=option))

    def _set(self, option: str, value: object) -> None:
        self._services.change(**{option: value})
        if option == "volume":
            self._services.sound("flag")
