"""Positions that need a given skill, for lessons, tests, Train and Rush."""
