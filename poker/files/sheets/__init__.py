"""Turn any kind of file into rows of cells, for the readers of structures and rosters."""

from poker.files.sheets.reader import guessed_encoding, read_sheets

__all__ = ["guessed_encoding", "read_sheets"]
