"""The title screen."""

from minewise.scenes.menu.scene import MenuScene

__all__ = ["MenuScene"]
