"""No-guess boards. Board numbers are for ever: do not alter any result in this package.

It shares no deduction with the hints, so that they can improve without changing a board.
"""

from minewise.solver.noguess.dealer import no_guess_job

__all__ = ["no_guess_job"]
