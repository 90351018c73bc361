"""The speed coach: where a game's seconds went, and which habits would save most."""
