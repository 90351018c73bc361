"""One player's data in one file, to carry to another device. Importing merges, and takes nothing away."""
