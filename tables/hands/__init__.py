"""The hands that are dealt at a table."""
