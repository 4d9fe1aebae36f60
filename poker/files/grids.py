"""A sheet's cells, with a role for each column and a mark for each row, which a host can correct.

A reader offers its guess with `make_grid`, and reads the corrected grid through `Grid.records`.
`screens/host/forms/importing/grids.py` shows a grid, and describes how an importer uses it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from poker.files.rows import Row

Mark = Literal["keep", "drop", "break"]
MAX_COLUMNS = 40


class Record(NamedTuple):
    row: Row
    mark: Mark
    cells: dict[str, list[str]]  # the filled cells of each role, from left to right

    def text(self, role: str) -> str:
        return " ".join(self.cells.get(role, ()))


class Grid(NamedTuple):
    name: str
    rows: list[Row]
    roles: list[str]  # one for each column. Each importer has its own, and "" ignores the column
    marks: list[Mark]  # one for each row

    def records(self) -> Iterator[Record]:
        """Yield every row, including those that are dropped."""
        for row, mark in zip(self.rows, self.marks, strict=True):
            cells: dict[str, list[str]] = {}
            for role, cell in zip(self.roles, row.cells, strict=False):
                if role and cell:
                    cells.setdefault(role, []).append(cell)
            yield Record(row, mark, cells)


def make_grid(
    rows: Sequence[Row], roles: Mapping[int, str], marks: Sequence[Mark] = (), name: str = ""
) -> Grid:
    """`roles` is by column, from 0. Without `marks`, every row is kept."""
    width = min(MAX_COLUMNS, max((len(row.cells) for row in rows), default=0))
    columns = [roles.get(column, "") for column in range(width)]
    return Grid(name, list(rows), columns, list(marks) or ["keep"] * len(rows))
