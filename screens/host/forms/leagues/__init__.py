"""The forms of a league and its final."""
