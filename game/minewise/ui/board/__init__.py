"""The one board view and gesture reader, shared by play, practice, lessons, drills and reviews."""
