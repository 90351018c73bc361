"""The commands that need no display, one module each."""
