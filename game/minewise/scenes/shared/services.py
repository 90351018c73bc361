"""What every scene is given: the options, the look, sound, speech and the way to other scenes.

Records and the saved game cannot be changed from here. Only the scenes that need to are handed the store.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from minewise.base.errors import cause_of
from minewise.base.i18n import LANGUAGES, set_language, tr
from minewise.base.jobs import Job, finish
from minewise.engine.grid import Grid, Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.scenes.shared.routes import Route, Routes
from minewise.scenes.shared.tasks import Task, Tasks
from minewise.session.stopwatch import Clock
from minewise.storage.ongoing import Ongoing
from minewise.storage.players import Player, Players
from minewise.storage.progress import Progress
from minewise.storage.settings import DEFAULT_KEYS, UNBOUND, Settings
from minewise.ui.confetti import Confetti
from minewise.ui.host import Host
from minewise.ui.inputs import Device, Inputs, is_key_name
from minewise.ui.look import Look
from minewise.ui.notes import Notices
from minewise.ui.placement import MIN_SIZE
from minewise.ui.sound import Sound, sound_file
from minewise.ui.theme import load_skin


@dataclass
class Services:
    routes: Routes
    host: Host
    clock: Clock  # This clock is monotonic, and counts seconds.
    wall_clock: Callable[[], float]  # This clock gives Unix time in seconds.
    players: Players
    switch_player: Callable[[Player, Route | None], Task]  # A switch opens the menu, and then the route.
    progress: Progress
    ongoing: Ongoing
    lesson_folder: Path
    gives_away: Callable[[NumberedBoard | Setup, Square | None], bool]  # See `at_stake.gives_away`.
    is_copy_job: Callable[[Grid], Job[bool]]  # See `copies.is_copy_job`.
    best_times: Callable[[], Mapping[tuple[str, str], int]]  # See `Records.best_times`.
    settings: Settings
    save_settings: Callable[[Settings], None]
    inputs: Inputs
    pixels: tuple[int, int]
    visible: bool = True  # This is False while the window is hidden or minimised.
    unsaved: str = ""  # This warning is given while the disk or the browser is refusing some of the data.
    tasks: Tasks = field(default_factory=Tasks)
    notices: Notices = field(default_factory=Notices)
    confetti: Confetti = field(default_factory=Confetti)
    unsaid: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._apply(None)
        for action, name in self.settings.keys.items():
            if name not in (DEFAULT_KEYS[action], UNBOUND) and not is_key_name(name):
                self.notice(
                    tr("settings.toml: keys: {action}: no key is called {name}.", action=action, name=name)
                )

    @property
    def look(self) -> Look:
        settings = self.settings
        theme, compact = load_skin(settings.theme), min(self.width, self.height) < 600
        return Look(theme, self._scale(), settings.text_size / 100, not settings.reduced_motion, compact)

    @property
    def width(self) -> int:
        """The window's width, in design pixels."""
        return int(self.pixels[0] / self._scale())

    @property
    def height(self) -> int:
        return int(self.pixels[1] / self._scale())

    @property
    def portrait(self) -> bool:
        return self.width < 600 or self.width < self.height

    @property
    def device(self) -> Device:
        """The input device that was last used."""
        return self.inputs.device

    def has_room(self, width: int = 0, height: int = 0) -> bool:
        """Whether a layout of that size still fits once it has grown with the Text size option."""
        grown = self.settings.text_size / 100
        return self.width >= width * grown and self.height >= height * grown

    def change(self, **options: Any) -> None:
        """Change options, which apply at once and are saved."""
        before, self.settings = self.settings, replace(self.settings, **options)
        if self.settings != before:
            self._apply(before)
            self.save_settings(self.settings)

    def key_name(self, action: str) -> str:
        """The key that does an action, as it is printed on the keyboard."""
        name = self.inputs.keyboard.keys[action]
        return tr("Space") if name == "space" else name.title() or "–"

    def with_key(self, label: str, action: str) -> str:
        bound = self.device != "touch" and self.settings.keys.get(action)
        return f"{label} ({self.key_name(action)})" if bound else label

    def say(self, text: str) -> None:
        """Tell a screen reader. All that is said within a frame goes out together."""
        if text and text not in self.unsaid:
            self.unsaid.append(text)

    def notice(self, text: str) -> None:
        """Show a passing message, and say it."""
        self.notices.add(text)
        self.say(text)

    def sound(self, name: Sound) -> None:
        if self.settings.volume:
            # The ear hears loudness roughly as a square root.
            self.host.play(sound_file(name), (self.settings.volume / 100) ** 2)

    def celebrate(self, *, grand: bool = False) -> None:
        """Celebrate a success, with an occasion if it earned a first win, rank, medal or chapter."""
        if self.routes.show_occasion():
            return
        self.sound("best" if grand else "win")
        if not self.settings.reduced_motion:
            self.confetti.throw(*((220, 1.0) if grand else (70, 0.3)))

    def copy(self, text: str) -> None:
        self.host.copy(text)
        self.notice(tr("Copied: {text}", text=text if len(text) < 100 else f"{text[:40]}…"))

    def save_file(self, name: str, data: bytes) -> None:
        finish(self.save_file_job(name, data))

    def save_file_job(self, name: str, data: bytes) -> Job[bool]:
        """Hand the player a file, and tell them where it went. Returns whether it was saved."""
        try:
            if place := (yield from self.host.save_file_job(name, data)):  # A share sheet gives no place.
                self.notice(tr("Saved as {place}", place=place))
        except OSError as error:
            self.notice(tr("{file} could not be saved ({cause}).", file=name, cause=cause_of(error)))
            return False
        return True

    def _scale(self) -> float:
        """Return the scale: the screen's density, raised in a very large window and lowered in a tiny one."""
        short, long = sorted(side / self.host.density for side in self.pixels)
        roomy = max(1.0, int(4 * min(short / 800, long / 1280)) / 4)
        return self.host.density * min(roomy, max(0.5, min(short / MIN_SIZE[0], long / MIN_SIZE[1])))

    def _apply(self, before: Settings | None) -> None:
        settings = self.settings
        language = self.host.language() if settings.language == "auto" else settings.language
        set_language(language if language in LANGUAGES else "en")
        self.inputs.keyboard.bind(settings.keys)
        if settings.speech != bool(before and before.speech):
            self.host.set_speech(settings.speech)
