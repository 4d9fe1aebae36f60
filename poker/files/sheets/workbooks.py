"""Read the sheets of an .xlsx workbook, writing each cell as a person would type it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from poker.files.rows import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Sheet,
    make_row,
    require_at_most,
    require_size,
    require_text_size,
)
from poker.refusal import Refusal

_MAX_PARTS = 1_000
_MAX_TAGS = 5 * MAX_CELLS
_MAX_AREA = 20 * MAX_CELLS  # empty cells included


def read(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions.
            _check_limits(archive)
            return _sheets(data)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can raise nearly anything from zip, zlib or XML.
        raise Refusal(
            "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        ) from None


def _check_limits(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large. Counting its tags is far quicker than parsing them."""
    parts = archive.infolist()
    require_at_most(len(parts), _MAX_PARTS, "parts")
    require_size(sum(p.file_size for p in parts), MAX_UNPACKED_BYTES, "Unpacked, the file")
    tags = cells = rows = 0
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(part) as packed:
            content = packed.read(part.file_size)
        tags += content.count(b"<")
        require_at_most(tags, _MAX_TAGS, "XML tags")
        cells += content.count(b"</c>")
        rows += content.count(b"</c></row>")
    require_at_most(rows, MAX_ROWS, "rows")
    require_at_most(cells, MAX_CELLS, "cells")


def _sheets(data: bytes) -> list[Sheet]:
    from openpyxl.reader.excel import ExcelReader  # It is slow to import, and seldom needed.

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    sheets, area, rows, size = [], 0, 0, 0
    for worksheet in sorted(
        reader.wb.worksheets, key=lambda worksheet: worksheet.sheet_state != "visible"
    ):
        worksheet.reset_dimensions()  # Some programs write the wrong dimensions.
        grid: dict[int, list[str]] = {}
        for number, cells in enumerate(worksheet.iter_rows(), start=1):
            area += 1 + len(cells)
            require_at_most(area, _MAX_AREA, "cells, counting empty ones")
            if any(texts := [_cell_text(cell) for cell in cells]):
                grid[number] = texts
                rows += 1
                require_at_most(rows, MAX_ROWS, "rows")
        # A length merged down several levels belongs to each of them.
        for left, top, _, bottom in _merged_ranges(reader.archive.read(paths[worksheet.title])):
            column = left - 1
            if value := "".join(grid.get(top, [])[column : column + 1]):
                below = range(top + 1, min(bottom, next(reversed(grid))) + 1)
                area += len(below) * (column + 1)
                require_at_most(area, _MAX_AREA, "cells, counting empty ones")
                for texts in (grid[number] for number in below if number in grid):
                    texts.extend([""] * (column + 1 - len(texts)))
                    texts[column] = value
        size += sum(len(text) for texts in grid.values() for text in texts)
        require_text_size(size)
        sheets.append(Sheet(worksheet.title, [make_row(*entry) for entry in grid.items()]))
    return [sheet._replace(rows=[row for row in sheet.rows if row.cells]) for sheet in sheets]


def _merged_ranges(sheet_xml: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Yield the left, top, right and bottom of each range of merged cells.

    A read-only worksheet has no `merged_cells`. An ordinary one has, but it builds every cell of
    every range while it loads, so a file of 5 KB could take minutes before any limit is checked.
    """
    from openpyxl.worksheet.cell_range import CellRange
    from openpyxl.xml.functions import fromstring

    if b"mergeCell" in sheet_xml:
        for element in fromstring(sheet_xml).iterfind("{*}mergeCells/{*}mergeCell"):
            yield CellRange(element.attrib["ref"]).bounds


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    number_format = (cell.number_format or "").lower()
    if isinstance(value, datetime) and (value.year < 1905 or not re.search("[dy]", number_format)):
        value = value.time()
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}"
        # Excel takes a typed 20:00 for twenty hours, and shows it as it was typed.
        return f"{clock}:{seconds:02}" if "s" in number_format or minutes < 180 else clock
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in number_format:
            return f"{value * 100:g}%"
        figure = f"{value:.4f}".removesuffix(".0000")
        return f"{figure} min" if "min" in number_format.replace("\\", "") else figure
    return str(value)
