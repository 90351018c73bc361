"""The screen of a whole game, which play and practice share."""
