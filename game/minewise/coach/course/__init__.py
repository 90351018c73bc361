"""The shipped course: its outline, and where a player stands in it."""
