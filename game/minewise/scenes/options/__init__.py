"""The options."""

from minewise.scenes.options.scene import OptionsScene

__all__ = ["OptionsScene"]
