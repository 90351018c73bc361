"""Hints, odds, guesses and no-guess boards, from what the player sees.

The odds are counted in four steps. view.py holds the board in a few integers and settles single numbers.
order.py splits the squares beside numbers into independent parts. parts.py builds each part's arrangements
as paths through a layered graph. tally.py counts the paths, weighted by the ways to fill the other squares.
"""
