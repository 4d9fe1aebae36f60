"""Plumbing that every app shares. Nothing here imports a model."""
