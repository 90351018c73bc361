"""Train: the map of skills, and rounds of puzzles."""

from minewise.scenes.train.scene import TrainScene

__all__ = ["TrainScene"]
