"""Turn any kind of file into rows of cells, for the readers of structures and rosters."""

from poker.files.sheets.reader import read_sheets

__all__ = ["read_sheets"]
