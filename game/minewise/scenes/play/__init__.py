"""A game that counts: it is saved as it is played, and enters the records."""

from minewise.scenes.play.scene import PlayScene

__all__ = ["PlayScene"]
