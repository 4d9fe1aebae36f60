"""Tables, who sits where, and the hands that are dealt at them."""
