"""The arithmetic of a tournament: clock, seats, places and prizes."""
