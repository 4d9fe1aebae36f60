"""Measure how soon a file past a limit is refused, and how the cost of reading grows with size."""

import contextlib
import io
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator

from benchmarks.figures import Figure
from poker.files import rows
from poker.files.rosters import read_roster
from poker.files.structures import read_structure
from poker.refusal import Refusal

Reader = Callable[[bytes], object]
_GROWING: dict[str, tuple[Reader, Callable[[int], str]]] = {
    "CSV": (read_structure, lambda n: "SB,BB,Minutes\n" + "100,200,20\n" * n),
    "sentences": (read_structure, lambda n: "Level 1: 100/200 ante 25 (20 min)\n" * n),
    "JSON": (read_structure, lambda n: "[" + ",".join(['{"sb": 100, "bb": 200}'] * n) + "]"),
    "one long line": (read_structure, lambda n: "1 " * 100 * n),
    "names": (read_roster, lambda n: "".join(f"{i}. Ann Lee{i}\n" for i in range(n))),
}


def measure() -> Iterator[Figure]:
    past_limits = {
        "size": b"x" * (rows.MAX_BYTES + 1),
        "rows": b"1,2\n" * 20 * rows.MAX_ROWS,
        "cells": b"1;" * (rows.MAX_TEXT_BYTES // 2),
        "nesting": b"[" + b"1," * (rows.MAX_CELLS - 100) + b"[" * 1_000,
        "unpacked size": _packed(b" " * (rows.MAX_UNPACKED_BYTES + 1)),
        "workbook rows": _packed(b"<row><c><v>1</v></c></row>" * 10 * rows.MAX_ROWS),
    }
    for limit, data in past_limits.items():
        yield Figure(f"Refusal past the limit on {limit}", _seconds(read_structure, data), "s", 1)
    for name, (reader, make) in _GROWING.items():
        small, large = make(500).encode(), make(2_000).encode()
        for what, cost in (("Time", _seconds), ("Memory", _peak)):
            growth = cost(reader, large) / cost(reader, small)
            yield Figure(f"{what} for 4 times the file: {name}", growth, "x", at_most=6)


def _packed(content: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return out.getvalue()


def _seconds(reader: Reader, data: bytes) -> float:
    """Return the processor time taken, which other work on the machine disturbs least."""
    began = time.process_time()
    with contextlib.suppress(Refusal):
        reader(data)
    return time.process_time() - began


def _peak(reader: Reader, data: bytes) -> float:
    tracemalloc.start()
    _seconds(reader, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
