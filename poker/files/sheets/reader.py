"""Tell what kind of file this is from its content, and turn it into sheets of rows."""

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
    require_text_size,
)
from poker.files.sheets import delimited, json_tables, json_text, workbooks
from poker.refusal import Refusal

_ADVICE = "Save it as .xlsx or CSV, or copy the table and paste it."
_WORKBOOK = b"PK\x03\x04"
_UNSUPPORTED = {
    b"%PDF": "This is a PDF, which cannot be read.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file, which cannot be read.",
    b"\x89PNG": "This is a picture, which cannot be read.",
    b"\xff\xd8\xff": "This is a picture, which cannot be read.",
    b"{\\rtf": "This is a rich-text document, which cannot be read.",
}
# Copied text can bring along code fences, terminal colours, and a chat's time and sender.
_COPYING_DEBRIS = re.compile(
    r"^```\w{0,12}$|\x1b\[[\d;]{0,12}m"
    r"|^\[\d[\d/.:, APMapm\u202f]{8,30}\] [^:\n]{1,40}: "
    r"|^[\d/.]{6,10},? \d\d?:\d\d(?:.[APap][Mm])? - [^:\n]{1,40}: ",
    re.MULTILINE,
)
_OPENING_COMMENTS = re.compile(r"\A\s*+(?:(?:#|//).*+\s*+){0,5}")
# An object whose first key has no double quotes is JavaScript, as in a .tdt save, and not JSON.
_JAVASCRIPT = re.compile(r"\{\s*\w+\s*:|\[\s*\{\s*(?:\w+\s*:|')")
_JSON = re.compile(r'\{\s*[}"]|\[\s*(?:[\[\]{"]|[\d.]+\s*,)')


def read_sheets(data: bytes, encoding: str | None = None) -> list[Sheet]:
    """Return a workbook's sheets, the lists in JSON or a .tdt save, or the one table in a text."""
    require_size(len(data), MAX_BYTES)
    for signature, message in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise Refusal(f"{message} {_ADVICE}")
    sheets = workbooks.read(data) if data.startswith(_WORKBOOK) else _read_text(data, encoding)
    require_at_most(sum(len(sheet.rows) for sheet in sheets), MAX_ROWS, "rows")
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("The file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def guessed_encoding(data: bytes) -> str | None:
    """Return the encoding that the readers will assume, if it is a guess that a user should check.

    Return None for UTF-8 and UTF-16, which are certain, and for a file that is not read as text.
    """
    if len(data) > MAX_TEXT_BYTES or data.startswith((_WORKBOOK, *_UNSUPPORTED)):
        return None
    encoding = detect_encoding(data)
    return None if encoding in ("utf_8", "utf_16") else encoding


def _read_text(data: bytes, encoding: str | None) -> list[Sheet]:
    require_text_size(len(data))
    text = visible(decode(data, encoding)).rstrip("\0\x1a")
    text = _COPYING_DEBRIS.sub("", text)
    start = text.lstrip()[:2_000]
    if len(re.findall(r"[\x00-\x08\x0e-\x1f]", start)) > 2 + len(start) // 50:
        raise EncodingRefusal(NOT_TEXT)
    if re.match(r"(?i)<(?:\?xml|!doctype|html|table)", start):
        raise Refusal(f"This is a web page or XML, which cannot be read. {_ADVICE}")
    if start.startswith("{") and re.search(r"\bnew\s{1,9}Tournament\b", start):
        return json_tables.tables(tdt.levels_and_players(tdt.parse(data, encoding)))
    # Comments become empty lines, so that the row in an error message is still right.
    code = _OPENING_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
    start = code.lstrip()[:2_000]
    if _JAVASCRIPT.match(start):
        return json_tables.tables(tdt.parse_value(code))
    if _JSON.match(start):
        return json_tables.tables(json_text.parse(code))
    return [delimited.read(text)]
