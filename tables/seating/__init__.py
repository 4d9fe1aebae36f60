"""Who sits where, and moving them."""
