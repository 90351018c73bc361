"""The rules: board, dealing, moves, history and 3BV. Knows nothing of time, files or hints."""
