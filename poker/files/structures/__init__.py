"""Read a blind structure from a file or from pasted text."""

from poker.files.structures.reader import Structure, guess_structure, read_grid, read_structure

__all__ = ["Structure", "guess_structure", "read_grid", "read_structure"]
