"""A table's own screen, and its finished hands."""
