"""The director's console."""
