"""Write rows as a CSV or xlsx file, in which users' text is never taken for a formula."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal

Cell = str | int | Decimal | None
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_csv(cells: Sequence[Sequence[Cell]]) -> str:
    """Return CSV text. It starts with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escape_formula, row) for row in cells)
    return f"\ufeff{text.getvalue()}"


def as_xlsx(cells: Sequence[Sequence[Cell]]) -> bytes:
    """Return a workbook. A character that XML forbids becomes the replacement character."""
    from openpyxl import Workbook  # It is slow to import, and seldom needed.

    book, content = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row, values in enumerate(cells, start=1):
        for column, value in enumerate(values, start=1):
            if isinstance(value, str):
                cell = sheet.cell(row, column, _NOT_XML.sub("\ufffd", value))
                cell.data_type, cell.quotePrefix = "s", value.startswith(_FORMULA_SIGNS)
            else:
                sheet.cell(row, column, value)
    for filled in sheet.iter_cols():
        width = max(len(str(each.value or "")) for each in filled)
        sheet.column_dimensions[filled[0].coordinate.rstrip("1")].width = width + 2
    sheet.freeze_panes = "A2"
    book.save(content)
    return content.getvalue()


def _escape_formula(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell
