"""Best times, charts and the history of games."""

from minewise.scenes.records.scene import RecordsScene

__all__ = ["RecordsScene"]
