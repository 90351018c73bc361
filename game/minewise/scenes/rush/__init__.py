"""The arcade mode."""

from minewise.scenes.rush.scene import RushScene

__all__ = ["RushScene"]
