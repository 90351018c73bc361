"""Watching a game again, with the coach's marks."""

from minewise.scenes.review.scene import ReviewScene

__all__ = ["ReviewScene"]
