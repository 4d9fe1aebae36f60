"""The rows and sheets that every kind of file is turned into, and the limits on their size."""

from collections.abc import Iterable
from typing import NamedTuple

from poker.figures import figure
from poker.files.names import visible
from poker.refusal import Refusal

MAX_BYTES = 12 * 2**20  # a workbook may carry pictures
MAX_TEXT_BYTES = 2 * 2**20
MAX_UNPACKED_BYTES = 30 * 2**20
MAX_ROWS = 5_000
MAX_CELLS = 100_000
MAX_NESTING = 50


class Row(NamedTuple):
    number: int  # as an editor shows it; 0 for a row made of JSON keys
    cells: tuple[str, ...]
    source: str

    def cell(self, column: int) -> str:
        """Return the cell's text, or an empty string past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # none of them empty
    aligned: bool = True  # True if a cell's position gives its column, and False in free text

    @property
    def opening(self) -> str:
        """Describe the first row, for use in a message."""
        row = next((row for row in self.rows if row.number), self.rows[0])
        return f'row {row.number or 1} ("{row.source[:40]}")'


def make_row(number: int, cells: Iterable[str], source: str | None = None) -> Row:
    tidy = [visible(cell).strip() for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    shown = " | ".join(filter(None, tidy)) if source is None else visible(source).strip()
    return Row(number, tuple(tidy), shown)


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"The file has more than {figure(limit)} {what}, which is the limit.")


def require_size(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise Refusal(f"{what} is larger than {limit // 2**20} MB, which is the limit.")


def require_text_size(size: int) -> None:
    require_size(size, MAX_TEXT_BYTES, "The text")


def require_depth(depth: int) -> None:
    require_at_most(depth, MAX_NESTING, "levels of nesting")
