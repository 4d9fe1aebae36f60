"""The guest list: replies, reserves, and who is still to come."""
