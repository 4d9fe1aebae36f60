"""Players coming in: registration, rebuys, no-shows and the head count."""
