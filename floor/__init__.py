"""The commands of play that touch more than one app, and undo. It has no models."""
