"""Sound effects. With no sound device the game goes on silently."""

import contextlib
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import pygame

from minewise.base.resources import ASSETS

ComboNote = Literal["combo-1", "combo-2", "combo-3", "combo-4", "combo-5", "combo-6", "combo-7"]
COMBO_NOTES: tuple[ComboNote, ...] = get_args(ComboNote)  # The notes run from low to high.
Sound = Literal[
    "click",
    "reveal",
    "flood",
    "chord",
    "flag",
    "unflag",
    "undo",
    "hint",
    "right",
    "wrong",
    "boom",
    "win",
    "best",
    "first-win",
    "rank",
    "medal",
    "chapter",
    "triumph",
    "tick",
    "time-up",
    ComboNote,
]


def sound_file(name: Sound) -> Path:
    return ASSETS / "sounds" / f"{name}.wav"


@cache
def _listen_for_devices() -> None:
    """Keep SDL's audio running without the mixer, since SDL reports a new device only while it runs."""
    from pygame._sdl2 import sdl2

    with contextlib.suppress(sdl2.error):
        sdl2.init_subsystem(sdl2.INIT_AUDIO)


class Mixer:
    def __init__(self) -> None:
        self._loaded: dict[Path, pygame.mixer.Sound] = {}
        self._working: bool | None = None

    def start(self) -> bool:
        if self._working is None:
            try:
                pygame.mixer.init(buffer=512)
                self._working = True
            except (pygame.error, NotImplementedError):
                self._working = False
                _listen_for_devices()
        return self._working

    def device_changed(self, *, added: bool) -> None:
        """Open a device afresh at the next sound, if ours has gone or there was none."""
        if not (added and self._working):
            self._loaded.clear()
            _listen_for_devices()
            pygame.mixer.quit()
            self._working = None

    def play(self, path: Path, volume: float) -> None:
        if not self.start():
            return
        try:
            if path not in self._loaded:
                self._loaded[path] = pygame.mixer.Sound(path)
            self._loaded[path].set_volume(volume)
            self._loaded[path].play()
        except pygame.error:
            self._working = False
