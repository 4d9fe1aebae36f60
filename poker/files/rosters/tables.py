"""Read a roster that is laid out in columns: with a header, without one, or table by table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import eq

from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_columns, name_text
from poker.files.rosters.classify_rows import (
    RESERVES,
    TOTAL,
    answer_question,
    has_too_many_names,
    heading_question,
    is_note,
    is_note_or_total,
    lines_for,
)
from poker.files.rosters.name_columns import EMAIL, SUFFIX, Columns, could_be_name
from poker.files.rows import Row

_WORDED = re.compile("(?!(?:false|nein|non|nao)$).*?[a-z]{3}")


def read_groups(rows: list[Row]) -> list[NameLine]:
    lines: list[NameLine] = []
    titles: dict[int, str] = {}
    for row in rows:
        line = NameLine(row.number, row.source)
        if found := name_columns.groups(row.cells):
            titles = found
        if found or not titles:
            lines.append(replace(line, reason="the header" if found else "above the table"))
            continue
        read = []
        for i, cell in enumerate(row.cells):
            if could_be_name(cell) and i in titles and not is_note_or_total(cell, among_names=True):
                heading = titles[i] if RESERVES.search(fold(titles[i])) else ""
                read += lines_for(line, cell, heading_question(heading))
        lines += read or [replace(line, reason="no name")]
        if has_too_many_names(lines, rows):
            break
    return lines


def read_untitled(rows: list[Row]) -> list[NameLine]:
    columns, people = name_columns.infer(rows), name_columns.columns_of_people(rows)
    first = min(columns.values(), default=0)
    beside = [i for i, is_full in people.items() if is_full and i > first and people.get(first)]
    if beside:
        columns = {"name": first}
    lines = read_table(rows, -1, columns, beside)
    if has_too_many_names(lines, rows):
        return lines
    # With no title, only the host can tell people from towns or teams.
    for i in sorted(people.keys() - set(columns.values())):
        row = next(row for row in rows if row.cell(i))
        if not name_text.is_yes(cell := row.cells[i]) and not name_text.is_unsure(cell):
            own = [line for line in lines if line.row == row.number]
            line = next((line for line in own if line.name == cell), own[0])
            line.doubt = line.doubt or (
                f'The column with "{cell[:30]}" is read as players too. Is that right?'
                if i in beside
                else f'The column with "{cell[:30]}" is not read. Is that right?'
            )
    return lines


def read_table(
    rows: list[Row], top: int, columns: Columns, beside: Sequence[int] = ()
) -> list[NameLine]:
    lines: list[NameLine] = []
    titles = [fold(cell) for cell in rows[top].cells] if top >= 0 else []
    if titles and (at := columns.get("name", columns.get("player"))) is not None:
        beside = [i for i, title in enumerate(titles[:100]) if title == titles[at] and i != at]
    asked = columns.get("coming", -1)
    # In an RSVP column anything but a yes is questioned. A "Status" column may be about anything.
    wants_yes = asked >= 0 and titles[asked] != "status"
    wants_yes = wants_yes and any(r.cell(asked) for r in rows[top + 1 :])
    for i, row in enumerate(rows):
        line = NameLine(row.number, row.source)
        cells = {key: row.cell(n)[:MAX_CELL_LENGTH] for key, n in columns.items()}
        if i < top:
            line.reason = "above the table"
        elif len(row.cells) == len(titles) and all(map(eq, map(fold, row.cells), titles)):
            line.reason = "the header"
        elif TOTAL.match(fold(next(filter(None, row.cells)))) or (
            sum(map(bool, row.cells)) == 1 and is_note(row.cells[-1], among_names=i > 0)
        ):
            line.reason = "a title or note"
        elif top < 0 and name_columns.is_other_header(row.cells):
            line.reason = "the header"
        if line.reason:
            lines.append(line)
            continue
        emails = (
            EMAIL.search(cell[:MAX_CELL_LENGTH]) for cell in (cells.get("email", ""), *row.cells)
        )
        email = next((found[0] for found in emails if found), "")
        answer = cells.get("coming", "") if titles else _untitled_answer(row, columns)
        question = None
        if name_text.is_unsure(answer) or (wants_yes and not name_text.is_yes(answer)):
            question = answer_question(answer)
        lines += lines_for(replace(line, email=email), _name_in(cells), question)
        for cell in (row.cell(n) for n in beside):
            lines += lines_for(line, cell) if could_be_name(cell) else []
        if has_too_many_names(lines, rows):
            break
    return lines


def _untitled_answer(row: Row, columns: Columns) -> str:
    """Return an answer that is not a yes. A bare "no" is ignored, since it may mean "not paid"."""
    rest = row.cells[max(columns.values(), default=0) + 1 : 20]
    unsure = (cell for cell in rest if "@" not in cell and _WORDED.match(fold(cell)))
    return next(filter(name_text.is_unsure, unsure), "")


def _name_in(cells: dict[str, str]) -> str:
    parts = f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    parts = re.sub(rf"(, {SUFFIX})( .+)", r"\2\1", parts)
    whole = cells.get("full") or cells.get("name") or cells.get("player", "")
    if parts and not could_be_name(whole):  # a member's number
        whole = ""
    if "apelido" in cells and " " not in whole and "last" not in cells:
        whole = f"{whole or parts} {cells['apelido']}".strip()
    return whole or parts or cells.get("nickname", "")
