"""The grid in which a host corrects how a file was read. Every importer shares it.

An importer names its columns' roles in a subclass. "Ignore" is always offered too:

    class PlayerGridForm(GridForm):
        roles = {"name": "Name", "email": "Email"}

Its view shows the reader's guess, with one `poker.files.grids.Grid` for each sheet and the
likeliest first. The grid posts back to the page's own address, or to `action` if that is set:

    if PlayerGridForm.was_sent(request.POST):
        grid_form = PlayerGridForm.corrected(request.POST)  # It may raise a `Refusal`.
        lines = read_lines(grid_form.grid)  # from `grid.records()`
    else:
        grid_form = PlayerGridForm([make_grid(sheet.rows, {0: "name"}, marks)])

The view renders its whole page either way. The page includes `host/imports/grid.html`, outside any
other form, and wraps whatever depends on the reading in `<div id="grid-result">`. After each
choice, `static/js/host/grid.js` posts the grid and replaces that element, and then fires
`grid:result` on the document. So the page needs that element even when nothing could be read.

The cells travel in one signed field, and each row and column adds one field. The file is not
needed again, and the longest file stays within Django's limits on a post.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from django.core import signing

from poker.files.grids import Grid, Mark
from poker.files.rows import Row
from poker.refusal import Refusal

# A phone could not draw more, and the packed cells could pass DATA_UPLOAD_MAX_MEMORY_SIZE.
MAX_SHOWN_CELLS = 30_000
MAX_SHOWN_CHARACTERS = 300_000


class Menu(NamedTuple):
    name: str
    chosen: str


class GridForm:
    """Not a Django form, since thousands of bound fields take seconds to draw."""

    roles: ClassVar[Mapping[str, str]]
    marks: ClassVar[Mapping[Mark, str]] = {"keep": "Keep", "drop": "Drop"}

    def __init__(self, grids: Sequence[Grid], sheet: int = 0, action: str = "") -> None:
        """Sheets that are too large to show are left out, and `too_large` is then true."""
        self.grids = list(_within_limits(grids))
        self.too_large = len(self.grids) < len(grids)
        if self.grids and self.grids[0] is not grids[0]:
            self.grids = []  # Another sheet's cells would not explain the result.
        self.sheet, self.action = sheet, action

    @staticmethod
    def was_sent(data: Mapping[str, Any]) -> bool:
        return "grid" in data

    @classmethod
    def corrected(cls, data: Mapping[str, Any], action: str = "") -> Self:
        """Return the form with the host's choices. A choice that is not offered changes nothing."""
        try:
            packed = signing.loads(data["grid"], salt=cls.__name__)
        except signing.BadSignature:
            raise Refusal("The table did not arrive whole. Paste it or choose it again.") from None
        grids = []
        for sheet, (name, rows, roles, marks) in enumerate(packed):
            grids.append(
                Grid(
                    name,
                    [Row(number, tuple(cells), source) for number, cells, source in rows],
                    _chosen(data, f"column-{sheet}", roles, ["", *cls.roles]),
                    _chosen(data, f"row-{sheet}", marks, list(cls.marks)),
                )
            )
        sheets = {str(sheet): sheet for sheet in range(len(grids))}
        return cls(grids, sheets.get(data.get("other_sheet", data.get("sheet")), 0), action)

    @property
    def grid(self) -> Grid:
        return self.grids[self.sheet]

    @property
    def packed(self) -> str:
        return signing.dumps(self.grids, salt=type(self).__name__, compress=True)

    @property
    def columns(self) -> list[Menu]:
        return [Menu(f"column-{self.sheet}-{n}", role) for n, role in enumerate(self.grid.roles)]

    @property
    def rows(self) -> Iterator[tuple[Menu, int, list[str]]]:
        """Yield each row's menu, its number and its cells."""
        grid = self.grid
        for n, (row, mark) in enumerate(zip(grid.rows, grid.marks, strict=True)):
            cells = [row.cell(column) for column in range(len(grid.roles))]
            yield Menu(f"row-{self.sheet}-{n}", mark), row.number, cells


def _chosen(
    data: Mapping[str, Any], prefix: str, shown: list[Any], offered: list[Any]
) -> list[Any]:
    sent = (data.get(f"{prefix}-{n}") for n in range(len(shown)))
    return [new if new in offered else old for new, old in zip(sent, shown, strict=True)]


def _within_limits(grids: Sequence[Grid]) -> Iterator[Grid]:
    characters = 0
    for grid in grids:
        size = sum(len(row.source) + sum(map(len, row.cells)) + len(row.cells) for row in grid.rows)
        fits = len(grid.rows) * len(grid.roles) <= MAX_SHOWN_CELLS
        if fits and characters + size <= MAX_SHOWN_CHARACTERS:
            characters += size
            yield grid
