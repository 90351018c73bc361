"""Speech on the desktop: the player's screen reader, or else the system's voice, through Prism."""

from typing import Any


class Speech:
    def __init__(self) -> None:
        self._context: Any = None
        self._backend: Any = None

    def start(self) -> bool:
        """Whether there is anything to speak with."""
        if self._backend is None:
            try:
                import prism

                self._context = prism.Context()
                self._backend = self._context.create_best()
            except Exception:  # Each system's speech service fails in a way of its own.
                return False
        return True

    def say(self, text: str) -> None:
        if self._backend is not None:
            try:
                self._backend.output(text, interrupt=True)
            except Exception:  # The screen reader was closed. `start` looks for another.
                self._backend = None
                self.start()
