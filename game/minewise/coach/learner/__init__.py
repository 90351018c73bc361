"""What the player knows, worked out from stored events, and what they should do next."""
