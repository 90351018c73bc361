"""Finding the easiest argument that a square is safe or a mine."""
