"""Read players' names from a list, a table or a chat."""

from poker.files.rosters.grids import read_roster_grid, roster_grids
from poker.files.rosters.reader import read_roster

__all__ = ["read_roster", "read_roster_grid", "roster_grids"]
