"""A tournament's settings, schedule and clock, its journal, and who may direct it."""
