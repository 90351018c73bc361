"""Train, Rush, the Daily, and the second look at a loss."""
