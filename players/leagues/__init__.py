"""League points, tables and seasons."""
