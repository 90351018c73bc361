"""Finding the easiest proof about a square.

Singles, pairs, corners, chains and counts are all trees of links (links.py). A link is a number, less the
limits that other numbers put on its squares. steps.py follows links forward and supposes, and search.py picks
the easiest proof. Exact counting says which squares are certain, so no hint is missed for want of a pattern.
"""
