"""A lesson, on the same engine, board view and gestures as play."""

from minewise.scenes.lesson.scene import LessonScene

__all__ = ["LessonScene"]
