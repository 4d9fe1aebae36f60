"""Write rows as a CSV or xlsx file, in which users' text is never taken for a formula."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from babel.dates import format_datetime

from common import dates, money
from poker import figures


class Money(NamedTuple):
    amount: int
    style: money.Style

    @property
    def number(self) -> Decimal:
        return Decimal(self.amount) / money.unit(self.style)


Cell = str | int | Decimal | Money | datetime | None  # A datetime has no time zone.
Rows = Sequence[Sequence[Cell]]
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_csv(cells: Rows) -> str:
    """Return CSV text for programs. It is the same in every way of writing."""
    return _csv(cells, ",", str, "yyyy-MM-dd HH:mm")


def as_local_csv(cells: Rows) -> str:
    """Return CSV text as Excel reads it where the way of writing in force is used."""
    return _csv(cells, local_separator(), figures.as_typed, f"{dates.numeric_pattern()} HH:mm")


def local_separator() -> str:
    """Excel expects semicolons wherever commas do not separate the thousands."""
    return "," if figures.marks().group == "," else ";"


def _csv(cells: Rows, separator: str, number: Callable[[Decimal], str], moment: str) -> str:
    """The text starts with a byte-order mark, without which Excel misreads accents."""

    def written(cell: Cell) -> Cell:
        match cell:
            case Money():
                return number(cell.number)
            case Decimal():
                return number(cell)
            case datetime():
                return format_datetime(cell, moment, locale="en")
            case str() if cell.startswith(_FORMULA_SIGNS):
                return f"'{cell}"
        return cell

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(written, row) for row in cells)
    return f"\ufeff{text.getvalue()}"


def as_xlsx(cells: Rows) -> bytes:
    """Return a workbook. A character that XML forbids becomes the replacement character."""
    from openpyxl import Workbook  # It is slow to import, and seldom needed.

    book, content = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row, values in enumerate(cells, start=1):
        for column, value in enumerate(values, start=1):
            if isinstance(value, str):
                cell = sheet.cell(row, column, _NOT_XML.sub("\ufffd", value))
                cell.data_type, cell.quotePrefix = "s", value.startswith(_FORMULA_SIGNS)
            elif value is not None:
                cell = sheet.cell(row, column, value.number if isinstance(value, Money) else value)
                cell.number_format = _number_format(value)
    for filled in sheet.iter_cols():
        # A cell that is too narrow for its number and its format shows only ###.
        width = max(len(str(each.value or "")) + 4 * (each.data_type == "n") for each in filled)
        sheet.column_dimensions[filled[0].coordinate.rstrip("1")].width = width + 2
    sheet.freeze_panes = "A2"
    book.save(content)
    return content.getvalue()


def _number_format(value: int | Decimal | Money | datetime) -> str:
    """A workbook's formats always have English separators, which Excel shows as the reader's."""
    match value:
        case datetime():
            clock = "h:mm AM/PM" if dates.has_twelve_hour_clock() else "hh:mm"
            return re.sub(r"([./])", r"\\\1", dates.numeric_pattern().lower()) + f" {clock}"
        case Money(_, style):
            before, _, after = money.written(money.unit(style), style).partition("1")
            digits = _digits(len(str(money.unit(style))) - 1)
            return f'"{before}"{digits}"{after}"'.replace('""', "")
        case Decimal() if value % 1:
            return _digits(3)
    return _digits(0)


def _digits(places: int) -> str:
    return f"#,##0.{'0' * places}".removesuffix(".")
