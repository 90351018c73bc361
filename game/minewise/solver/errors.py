"""What the solver raises."""


class Contradiction(ValueError):
    """No layout fits the position."""


class TooHard(Exception):
    """The position is beyond the solver's work limit."""


class NoBoard(ValueError):
    """No no-guess board of this kind was found within the work limit."""
