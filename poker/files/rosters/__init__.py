"""Read players' names from a list, a table or a chat message."""

from poker.files.rosters.reader import read_roster

__all__ = ["read_roster"]
