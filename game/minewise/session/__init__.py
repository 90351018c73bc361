"""One session at a board: the game, its clock, and what help was used."""
