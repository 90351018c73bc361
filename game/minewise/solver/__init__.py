"""Deductions, odds and no-guess boards, from what the player can see."""
