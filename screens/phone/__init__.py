"""The players' pages, on their own phones."""
