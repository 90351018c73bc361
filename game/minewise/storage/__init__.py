"""Settings, saves, records, progress, and other programs' file formats."""
