"""Arguments put into words, with the marks on the board that the words name."""
