"""Nights that were played elsewhere: importing them, and correcting them."""
