"""Which lesson teaches a pattern."""

from minewise.coach.lessons.catalogue import shipped


def lesson_for(pattern: str) -> str | None:
    """The id of the shipped lesson that is about this pattern alone."""
    lessons = (listing.lesson for listing in shipped() if listing.lesson)
    return next((lesson.id for lesson in lessons if lesson.patterns == (pattern,)), None)
