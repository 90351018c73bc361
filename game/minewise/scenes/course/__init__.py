"""The course map."""

from minewise.scenes.course.scene import CourseScene

__all__ = ["CourseScene"]
