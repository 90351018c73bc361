"""Judging a game from what was visible at each move."""
