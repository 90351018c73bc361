"""Speech on the desktop: the player's screen reader, or else the system's voice, through Prism.

Finding a voice can take seconds, or minutes while macOS asks for permission. So this has a thread, which
makes every call to Prism: its backends must stay on the thread that made them. A browser never imports it.
"""

import contextlib
import threading
from collections.abc import Callable
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import Any

from minewise.base.i18n import language

_USUAL_ACCENTS = ("en-gb", "en-us", "es", "es-es")


class _Voice:
    """The voice in use. Each system's speech service fails in a way of its own, so any error is caught."""

    def __init__(self) -> None:
        self._context: Any = None
        self._backend: Any = None
        self._language = "en"  # The usual voice is left alone until another language is spoken.

    def find(self) -> bool:
        if self._backend is None:
            with contextlib.suppress(Exception):
                self._context = import_module("prism").Context()
                self._backend, self._language = self._context.create_best(), "en"
        return self._backend is not None

    def stop(self) -> None:
        with contextlib.suppress(Exception):
            self._backend.stop()

    def say(self, text: str, tongue: str, interrupt: bool) -> None:
        if self._backend is None:
            return
        if self._language != tongue:
            self._language = tongue
            with contextlib.suppress(Exception):  # A screen reader chooses its own voice.
                self._choose_voice()
        try:
            self._backend.output(text, interrupt=interrupt)
        except Exception:  # The screen reader was closed. There may be another.
            self._backend = None
            self.find()

    def _choose_voice(self) -> None:
        backend = self._backend
        tags = [backend.get_voice_language(voice).lower() for voice in range(backend.voices_count)]
        suited = [tag for tag in tags if tag.startswith(self._language)]
        backend.voice = tags.index(next((tag for tag in suited if tag in _USUAL_ACCENTS), suited[0]))


class Speech:
    """Hands each call to the speech thread, so that no method waits."""

    def __init__(self) -> None:
        self.outdated = False  # The next words may cut short those still being spoken.
        self.missing = False  # A search has found nothing to speak with.
        self._voice = _Voice()
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._turn = 0  # Words still waiting from an earlier turn are dropped.
        threading.Thread(target=self._serve, name="speech", daemon=True).start()

    def start(self) -> None:
        self._calls.put(self._find)

    def stop(self) -> None:
        self._turn += 1
        self._calls.put(self._voice.stop)

    def say(self, text: str) -> None:
        interrupt, self.outdated = self.outdated, False
        self._turn += interrupt
        self._calls.put(partial(self._say, self._turn, text, language(), interrupt))

    def _serve(self) -> None:
        while True:
            self._calls.get()()

    def _find(self) -> None:
        self.missing = not self._voice.find()

    def _say(self, turn: int, text: str, tongue: str, interrupt: bool) -> None:
        if turn == self._turn:
            self._voice.say(text, tongue, interrupt)
