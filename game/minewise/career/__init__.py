"""What needs both the coach and a player's stored data: finishing games, standings, reports and imports."""
