"""A check of what beats draw and say. It reasons by brute force, and shares no code with the solver."""
