"""The one reader from bytes to rows of cells. It tells kinds of file apart by their content."""

import re

from poker.files import tdt
from poker.files.decoding import NOT_TEXT, EncodingRefusal, decode, detect_encoding
from poker.files.names import visible
from poker.files.rows import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_TEXT_BYTES,
    Sheet,
    require_at_most,
    require_size,
)
from poker.files.sheets import delimited, json_tables, workbooks
from poker.refusal import Refusal

_INSTEAD = "Save it as .xlsx or CSV, or copy the table and paste it."
_WORKBOOK = b"PK\x03\x04"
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


def read_sheets(data: bytes, encoding: str | None = None) -> list[Sheet]:
    """A workbook's sheets, the lists in JSON or a .tdt save, or the one table in a text."""
    require_size(len(data), MAX_BYTES)
    for start, kind in _UNREAD.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}, which cannot be read. {_INSTEAD}")
    sheets = workbooks.read(data) if data.startswith(_WORKBOOK) else _read_text(data, encoding)
    require_at_most(sum(len(sheet.rows) for sheet in sheets), MAX_ROWS, "rows")
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("The file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def guessed_encoding(data: bytes) -> str | None:
    """Return the encoding that the readers will assume, if it is a guess that a user should check.

    UTF-8 and UTF-16 are recognised for certain. Other files that give None are not read as text.
    """
    if len(data) > MAX_TEXT_BYTES or data.startswith((_WORKBOOK, *_UNREAD)):
        return None
    encoding = detect_encoding(data)
    return None if encoding in ("utf_8", "utf_16") else encoding


def _read_text(data: bytes, encoding: str | None) -> list[Sheet]:
    require_size(len(data), MAX_TEXT_BYTES, "The text is")
    text = visible(decode(data, encoding)).rstrip("\0\x1a")
    text = _WRAPPING.sub("", text)
    start = text.lstrip()[:2_000]
    if len(re.findall(r"[\x00-\x08\x0e-\x1f]", start)) > 2 + len(start) // 50:
        raise EncodingRefusal(NOT_TEXT)
    if re.match(r"(?i)<(?:\?xml|!doctype|html|table)", start):
        raise Refusal(f"This is a web page or XML, which cannot be read. {_INSTEAD}")
    if start.startswith("{") and re.search(r"\bnew\s{1,9}Tournament\b", start):
        return json_tables.tables(tdt.levels_and_players(tdt.parse(data, encoding)))
    # Comments may stand above JSON.
    title = re.match(r"\s*+(?:(?:#|//).*+\s*+){0,5}", text)
    above = title.end() if title else 0
    if _JSON.match(text[above : above + 2_000]):
        return json_tables.tables(
            json_tables.load("\n" * text.count("\n", 0, above) + text[above:])
        )
    return [delimited.read(text)]
