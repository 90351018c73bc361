"""Speech on the desktop: the player's screen reader, or else the system's voice, through Prism."""

import contextlib
from importlib import import_module
from typing import Any

from minewise.base.i18n import language

_USUAL_ACCENTS = ("en-gb", "en-us", "es", "es-es")


class Speech:
    """Each system's speech service fails in a way of its own, so any error is caught."""

    def __init__(self) -> None:
        self.outdated = False  # Whatever is still being spoken.
        self._context: Any = None
        self._backend: Any = None
        self._language = "en"  # The usual voice is left alone until another language is spoken.

    def start(self) -> bool:
        """Whether there is anything to speak with."""
        if self._backend is None:
            with contextlib.suppress(Exception):
                self._context = import_module("prism").Context()
                self._backend, self._language = self._context.create_best(), "en"
        return self._backend is not None

    def stop(self) -> None:
        if self._backend is not None:
            with contextlib.suppress(Exception):
                self._backend.stop()

    def say(self, text: str) -> None:
        interrupt, self.outdated = self.outdated, False
        if self._backend is None:
            return
        if self._language != language():
            self._language = language()
            with contextlib.suppress(Exception):  # A screen reader chooses its own voice.
                self._choose_voice()
        try:
            self._backend.output(text, interrupt=interrupt)
        except Exception:  # The screen reader was closed. `start` looks for another.
            self._backend = None
            self.start()

    def _choose_voice(self) -> None:
        backend = self._backend
        tags = [backend.get_voice_language(voice).lower() for voice in range(backend.voices_count)]
        suited = [tag for tag in tags if tag.startswith(self._language)]
        backend.voice = tags.index(next((tag for tag in suited if tag in _USUAL_ACCENTS), suited[0]))
