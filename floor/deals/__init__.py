"""Deals among the last players."""
