"""Players going out, and correcting who went out."""
