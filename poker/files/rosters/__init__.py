"""Read players' names from a list, a table or a chat."""

from poker.files.rosters.reader import read_roster, read_roster_grid, roster_grids

__all__ = ["read_roster", "read_roster_grid", "roster_grids"]
