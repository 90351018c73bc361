"""The one chooser of guesses: the square that gives the best chance of winning the game."""

from minewise.solver.guessing.choice import Assessment, Guess, assess_job, guess_job, unavoidable_job

__all__ = ["Assessment", "Guess", "assess_job", "guess_job", "unavoidable_job"]
