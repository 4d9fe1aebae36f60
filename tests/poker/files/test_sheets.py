import contextlib
import io
import zipfile
from collections import Counter
from random import Random
from unittest.mock import Mock

import pytest

from poker.files import rows, sheets, structures, tdt
from poker.files.names import MAX_NAMES
from poker.files.rosters import name_text, read_roster
from poker.files.structures import read_structure
from poker.refusal import Refusal
from tests.poker.files.examples import LAYOUTS, ROSTERS, SAVE, workbook


def packed(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return out.getvalue()


def merged_as(cells, table):
    """A workbook with one merged range, which may be too large for openpyxl to write."""
    out = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(workbook(merged=["Z900:Z901"], Sheet=table)))
    with zipfile.ZipFile(out, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"Z900:Z901", cells.encode()))
    return out.getvalue()


REFUSED = {
    "larger than 12 MB": lambda: b"x" * (rows.MAX_BYTES + 1),
    "text is larger than 2 MB": lambda: b"x" * (rows.MAX_TEXT_BYTES + 1),
    "Unpacked": lambda: packed(b" " * (rows.MAX_UNPACKED_BYTES + 1)),
    "5,000 rows": lambda: b"1,2\n" * (rows.MAX_ROWS + 1),
    "more than 5,000 rows": lambda: packed(b"<row><c></c></row>" * (rows.MAX_ROWS + 1)),
    "100,000 cells": lambda: b"1;" * (rows.MAX_CELLS + 1),
    "100,000 values": lambda: b"[" + b"1," * rows.MAX_CELLS + b"1]",
    "nesting": lambda: b"[" * 5_000,
    "empty": lambda: b" \n,,\n",
    "a PDF": lambda: b"%PDF-1.7",
    "damaged": lambda: packed(b"<"),
    "Row 2: a quotation mark": lambda: b'a,b\n"c,d\ne,f\n',
    "Row 2, character 8: the file is cut short": lambda: b'[{"a": 1},\n{"a": 2',
    "Row 3, character 1: this is not valid JSON": lambda: (
        b'// Friday\n[{"a": 1}, {"a": 2\n"b": 3}]'
    ),
    "50 levels of nesting": lambda: b"[" * 51 + b"]" * 51,
    "too many digits": lambda: b"[1, " + b"9" * 5_000 + b"]",
    "counting empty ones": lambda: merged_as("XFD1:XFD1048576", [[1] * 16_384, *[[1]] * 200]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(Refusal, match=message):
        sheets.read_sheets(REFUSED[message]())


def cells(data):
    return [row.cells for sheet in sheets.read_sheets(data) for row in sheet.rows]


def test_a_range_merged_over_the_whole_sheet_is_not_built():
    table = [["Minutes", "SB"], [20, 5], [None, 10]]
    assert cells(merged_as("A2:XFD1048576", table))[1:] == [("20", "5"), ("20", "10")]


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "A, ]", "paid": null}, {"name": "Bo"}]',
        '[{"name": "A, ]", "paid": NaN,}, {"name": "Bo"},\n]',
        '{"name": "A, ]", "paid": null}\n{"name": "Bo"}',
        "// Friday\n[{name: 'A, ]', paid: undefined}, {name: 'Bo'}];",
    ],
)
def test_json_and_its_relatives(text):
    assert cells(text.encode()) == [("name", "paid"), ("A, ]",), ("Bo",)]


def test_half_a_surrogate_pair_in_json_is_replaced():
    data = rb'["A\ud83d", "\ud83d\ude00", "\\ud83d"]'
    assert cells(data) == [("A\ufffd",), ("😀",), (r"\ud83d",)]


def test_a_roster_has_a_limit():
    with pytest.raises(Refusal, match="2,000 names"):
        read_roster(b"Al\n" * (MAX_NAMES + 1))


@pytest.mark.parametrize("row", [";".join(["Al Roy"] * 20), "+".join(["Al"] * 10)])
def test_a_roster_is_read_little_further_than_its_limit(monkeypatch, row):
    read_names = Mock(wraps=name_text.read_names)
    monkeypatch.setattr(name_text, "read_names", read_names)
    header = ";".join(["Name"] * (row.count(";") + 1))
    with pytest.raises(Refusal, match="2,000 names"):
        read_roster("\n".join([header, *[row] * 1_000]).encode())
    assert read_names.call_count * (row.count("+") + 1) < 1_000 + MAX_NAMES + 50


@pytest.mark.parametrize(("cell", "rows"), [("1", 751), ("1 " * 149 + "1", 26)])
def test_too_much_is_not_searched_for_blinds(monkeypatch, cell, rows):
    monkeypatch.setattr(structures.reader, "make_drafts", make_drafts := Mock())
    with pytest.raises(Refusal, match="15,000 cells, or 150,000 characters"):
        read_structure(((";".join([cell] * 20) + "\n") * rows).encode())
    assert not make_drafts.called


def test_a_long_sheet_beside_the_blinds_is_passed_over_with_a_question():
    book = workbook(Season=[[1] * 20] * 751, Blinds=[["SB", "BB"], [25, 50], [50, 100]])
    first, second = read_structure(book).levels
    assert (first.big_blind, second.big_blind) == (50, 100)
    assert '"Season" may hold levels' in first.doubt


def test_a_save_is_plain_data():
    tournament = tdt.parse(SAVE.encode("cp1252"))["T"]
    assert (tournament["Title"], tournament["Rake"]) == ('A "B"\n', [0])
    assert tournament["Old"] == {"k": -1.5}
    zoe = {"Name": {"Nickname": "Zoë", "Firstname": ""}, "Seat": None}
    assert tournament["Players"]["Players"]["a"] == zoe


def test_code_in_a_save_is_refused():
    with pytest.raises(Refusal, match='"alert" is out of place'):
        tdt.parse(b"{T: new Tournament({Title: alert(1)})}")


def test_damaged_files_give_a_reading_or_a_refusal():
    rng, read = Random(0), Counter()
    seeds = [text.encode() for text in (*LAYOUTS, *ROSTERS, SAVE)] + [workbook(A=[[5, 10]])]
    scraps = [s.encode() for s in (*',;\t\n"/-:.[]{}0k²٣ ', "break", "9" * 40, "min", "null")]
    for _ in range(500):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 9])] = rng.choice([*scraps, rng.randbytes(1), b""])
        with contextlib.suppress(Refusal):
            for line in read_structure(bytes(data)).lines:
                assert line.kind != "skipped" or line.reason
                assert line.kind != "level" or line.doubt or line.small_blind <= line.big_blind > 0
                read[line.kind] += 1
        with contextlib.suppress(Refusal):
            for line in read_roster(bytes(data)):
                assert line.name or line.reason
                read["name" if line.name else "no name"] += 1
    assert min(read[kind] for kind in ("level", "skipped", "name", "no name")) > 100, read
