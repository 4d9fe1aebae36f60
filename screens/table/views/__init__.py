"""The views of a table's screen and of its finished hands."""
