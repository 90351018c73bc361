"""Drawing, input and sound. Nothing here changes a game."""
