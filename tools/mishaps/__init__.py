"""The parts of durability.py."""
