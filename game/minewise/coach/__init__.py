"""Lessons, reviews and drills. The rules stay in the engine."""
