"""Split text into cells: at tabs, pipes, semicolons or commas, or else at runs of spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from poker.files.rows import MAX_CELLS, MAX_ROWS, Row, Sheet, make_row, require_at_most
from poker.refusal import Refusal

_MAX_LINES = 40 * MAX_ROWS  # Spreadsheets export their empty rows too.
_SAMPLE_LINES = 300
_DELIMITERS = "\t|;"  # and the comma, which may instead mark thousands
_EXCEL_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"[^"]{0,2000}"')
# A tab after a bullet or a list number is a word processor's indent, and not a delimiter.
_LIST_INDENT = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\t(?=[^\t]*$)")
_DELIMITING_COMMA = re.compile(r"(?<!\d),|(?<=\d{4}),|,(?!\d{3}(?!\d)|\d{1,2}[kK]\b)")
_SIGN_OF_THOUSANDS = re.compile(r",0\d\d|\d[kK]?\s{1,40}[$€£]?\d")


def read(text: str) -> Sheet:
    text = re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", text).replace("\0", " ")
    text = text.replace("│", "|").replace("║", "|")
    require_at_most(text.count("\n"), _MAX_LINES, "lines")
    if stated := _EXCEL_SEP_LINE.match(text):
        text = text[stated.end() :]
    lines = text.split("\n")
    filled = [line.strip(" ")[:1_000] for line in lines if line.strip(" \t,;|")]
    require_at_most(len(filled), MAX_ROWS, "rows")
    delimiter = (
        stated[1] if stated and stated[1] != '"' else _find_delimiter(filled[:_SAMPLE_LINES])
    )
    rows, cells = [], 0
    for row in _split(text, lines, delimiter):
        cells += len(row.cells)
        require_at_most(cells, MAX_CELLS, "cells")
        if row.cells:
            rows.append(row)
    return Sheet("", rows, aligned=bool(delimiter))


def _find_delimiter(lines: list[str]) -> str:
    """Return the delimiter of a table, or "" for text that has only spaces between its cells."""
    unquoted = [_LIST_INDENT.sub("", _QUOTED.sub("_", line)) for line in lines]
    # The sniffer gives up when rows differ in length, as titles and notes do. So each row votes.
    votes = Counter(_sniff(line.strip()) for line in unquoted)
    # No library can tell the columns of "100,200" from the thousands of "1,000/2,000".
    commas = [line for line in unquoted if "," in line]
    delimited = sum(bool(_DELIMITING_COMMA.search(line)) for line in commas)
    thousands = sum(
        not _DELIMITING_COMMA.search(line) and bool(_SIGN_OF_THOUSANDS.search(line))
        for line in commas
    )
    best = max(_DELIMITERS, key=lambda mark: votes[mark])
    if votes[best] and 2 * votes[best] >= delimited and 5 * votes[best] >= len(unquoted):
        return best
    if 2 * thousands >= len(commas) or 3 * len(commas) < len(unquoted):
        return best if votes[best] > 2 else ""
    if not delimited and 10 * len(commas) < 7 * len(unquoted):
        return ""
    # If the delimiting commas are followed by a space, the other commas mark thousands.
    spaced = sum(", " in line for line in commas)
    unspaced = sum(bool(_DELIMITING_COMMA.search(line.replace(", ", " "))) for line in commas)
    return ", " if 2 * spaced > len(commas) > 2 * unspaced and unquoted == lines else ","


def _sniff(line: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        # Its search for quoted cells takes quadratic time, so it is shown no quotation marks.
        return sniffer.sniff(re.sub("[\"']", "", line), _DELIMITERS).delimiter
    except csv.Error:
        return ""


def _split(text: str, lines: list[str], delimiter: str) -> Iterator[Row]:
    if len(delimiter) == 1 and '"' in text:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        first = 0
        try:
            for cells in reader:
                source = "\n".join(lines[first : reader.line_num])
                if "\n" in source and source.count('"') % 2:
                    raise csv.Error
                if any(cells):
                    yield make_row(first + 1, cells, source)
                first = reader.line_num
        except csv.Error:
            raise Refusal(
                f"Row {first + 1}: a quotation mark is never closed, or a cell is far too long."
            ) from None
        return
    for number, line in enumerate(lines, start=1):
        if not line.strip(delimiter + " \t,;"):
            continue
        if not delimiter:
            whole = re.fullmatch(r'"([^"]*(?:""[^"]*){0,20})"', line.strip())
            inner = whole[1].replace('""', '"') if whole else line.strip()
            cells = re.split(r"\s{2,}|\t", inner, maxsplit=MAX_CELLS)
        elif delimiter == ", ":
            cells = _DELIMITING_COMMA.split(line, maxsplit=MAX_CELLS)
        else:
            cells = line.split(delimiter, MAX_CELLS)
        yield make_row(number, cells, line)
