"""A league's standings, settings, players and final."""
