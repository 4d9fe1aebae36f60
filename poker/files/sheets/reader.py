"""The one reader from bytes to rows of cells. It tells kinds of file apart by their content."""

import re

from poker.files import tdt
from poker.files.rows import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_TEXT_BYTES,
    Sheet,
    require_at_most,
    require_size,
)
from poker.files.sheets import delimited, json_tables, workbooks
from poker.files.text import decode, visible
from poker.refusal import Refusal

_INSTEAD = "Save it as .xlsx or CSV, or copy the table and paste it."
_UNREAD = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich-text document",
}
# What copying adds: code fences, terminal colours, and a chat's time and sender.
_WRAPPING = re.compile(
    r"^```\w{0,12}$|\x1b\[[\d;]{0,12}m"
    r"|^\[\d[\d/.:, APMapm\u202f]{8,30}\] [^:\n]{1,40}: "
    r"|^[\d/.]{6,10},? \d\d?:\d\d(?:.[APap][Mm])? - [^:\n]{1,40}: ",
    re.MULTILINE,
)
_JSON = re.compile(r'\{\s*[}"]|\{\s*\w+\s*:|\[\s*(?:[\[\]{"]|[\d.]+\s*,)')


def read_sheets(data: bytes) -> list[Sheet]:
    """A workbook's sheets, the lists in JSON or a .tdt save, or the one table in a text."""
    require_size(len(data), MAX_BYTES)
    for start, kind in _UNREAD.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}, which cannot be read. {_INSTEAD}")
    sheets = workbooks.read(data) if data.startswith(b"PK\x03\x04") else _read_text(data)
    require_at_most(sum(len(sheet.rows) for sheet in sheets), MAX_ROWS, "rows")
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("The file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _read_text(data: bytes) -> list[Sheet]:
    require_size(len(data), MAX_TEXT_BYTES, "The text is")
    text = visible(decode(data)).rstrip("\0\x1a")
    text = _WRAPPING.sub("", text)
    start = text.lstrip()[:2_000]
    if len(re.findall(r"[\x00-\x08\x0e-\x1f]", start)) > 2 + len(start) // 50:
        raise Refusal(f"This is not a text file or a workbook. {_INSTEAD}")
    if re.match(r"(?i)<(?:\?xml|!doctype|html|table)", start):
        raise Refusal(f"This is a web page or XML, which cannot be read. {_INSTEAD}")
    if start.startswith("{") and re.search(r"\bnew\s{1,9}Tournament\b", start):
        return json_tables.tables(tdt.levels_and_players(tdt.parse(data)))
    # Comments may stand above JSON.
    title = re.match(r"\s*+(?:(?:#|//).*+\s*+){0,5}", text)
    above = title.end() if title else 0
    if _JSON.match(text[above : above + 2_000]):
        return json_tables.tables(
            json_tables.load("\n" * text.count("\n", 0, above) + text[above:])
        )
    return [delimited.read(text)]
