"""The work that needs both the coach and a player's data: finishing games, standings, reports, imports."""
