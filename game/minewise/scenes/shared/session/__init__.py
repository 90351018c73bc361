"""A session on screen: all that play and practice have in common."""
