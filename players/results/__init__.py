"""Finishing places, and the frozen results."""
