"""The one fold of progress events into what a player knows, has finished and has earned."""
