"""The parts that a scene with a board is made of."""
