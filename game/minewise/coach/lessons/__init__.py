"""Lessons: their file format, the checker that proves them, and the judge of a learner's moves."""
