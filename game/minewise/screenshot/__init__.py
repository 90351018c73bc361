"""Reading a board from a picture of any Minesweeper. Import it only when a picture arrives."""
