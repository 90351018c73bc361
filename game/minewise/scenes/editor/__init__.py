"""Your own board: a position that is painted or read from a screenshot, and taught on."""

from minewise.scenes.editor.scene import EditorScene

__all__ = ["EditorScene"]
