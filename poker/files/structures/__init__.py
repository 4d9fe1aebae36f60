"""Read a blind structure from a file or from pasted text."""

from poker.files.structures.reader import Structure, read_structure

__all__ = ["Structure", "read_structure"]
