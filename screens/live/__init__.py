"""Server-sent events: one snapshot for each audience, pushed to every screen in it."""
