"""Read a roster that is laid out in columns: with a header, without one, or table by table."""

from collections.abc import Iterator
from dataclasses import replace

from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_columns, name_text
from poker.files.rosters.answers import answer_in, clear_answer, heading_answer, is_unsure
from poker.files.rosters.headings import answer_under
from poker.files.rosters.name_columns import EMAIL, Columns, could_be_name
from poker.files.rosters.notes import TOTAL, is_note
from poker.files.rows import Row


def read_groups(rows: list[Row]) -> Iterator[NameLine]:
    titles: dict[int, str] = {}
    for row in rows:
        line = NameLine(row.number, row.source)
        if found := name_columns.groups(row.cells):
            titles = found
        if found or not titles:
            yield replace(line, reason="the header" if found else "above the table")
            continue
        read = []
        for i, title in titles.items():
            if could_be_name(cell := row.cell(i)) and not is_note(cell, among_names=True):
                answer = heading_answer(title)
                doubt = f'is under "{title[:30]}". Are they playing?' * (answer not in ("", "yes"))
                read += name_text.read_names(replace(line, answer=answer, doubt=doubt), cell)
        yield from read or [replace(line, reason="no name")]


def read_untitled(rows: list[Row]) -> Iterator[NameLine]:
    columns, people = name_columns.infer(rows), name_columns.columns_of_people(rows)
    # With no title, only the host can tell people from towns or teams.
    unread = (row.cell(i) for i in sorted(people - set(columns.values())) for row in rows)
    other = next((cell for cell in unread if cell and not answer_in(cell)), "")
    is_joined = "last" in columns
    for line in read_table(rows, -1, columns):
        if is_joined and " " in line.name:
            line.guess = f'Is "{line.name}" one player? If not, call each column Name in the table.'
            is_joined = False
        if other and line.name and not line.doubt:
            line.doubt, other = f'The column with "{other[:30]}" is not read. Is that right?', ""
        yield line


def read_table(rows: list[Row], top: int, columns: Columns) -> Iterator[NameLine]:
    """Read the rows below the header, which is at index `top`. That is -1 if there is none."""
    titles = [fold(cell) for cell in rows[top].cells] if top >= 0 else []
    at = columns.get("name", columns.get("player", -1))
    beside = [i for i, title in enumerate(titles[:100]) if 0 <= at != i and title == titles[at]]
    asked = name_columns.columns_of_answers(rows, top, columns)
    under, begun = "", False
    for i, row in enumerate(rows):
        line = NameLine(row.number, row.source)
        filled = [cell[:MAX_CELL_LENGTH] for cell in row.cells if cell]
        if i > top and len(filled) == 1 and (answer := answer_under(filled[0], among_names=begun)):
            under = filled[0] * (answer != "yes")
            yield replace(line, reason="a heading")
            continue
        if reason := why_skipped(row, i - top, titles):
            name = name_columns.name_in(row, columns)
            if i < top and len(row.cells) == len(titles) and _is_a_full_name(name, row):
                line.doubt = f'"{name}" is above the header. Is it a player?'
            yield replace(line, reason=reason)
            continue
        said = [row.cell(column) for column in asked] + excuses(row, columns, bool(titles))
        line, begun = line_for(row, said, under), True
        line.email = address_in([row.cell(columns.get("email", 0)), *filled])
        if len(row.cells) > len(titles) > 0 and _is_like_a_name(row.cell(at + 1)):
            line.doubt = "is in a row with more cells than the header. Is the name right?"
        for each in name_text.read_names(line, name_columns.name_in(row, columns)):
            if not each.name and not each.doubt and any(map(_is_like_a_name, filled)):
                each.doubt = "This row has no name where the others do. Is it a player?"
            yield each
        for cell in filter(could_be_name, map(row.cell, beside)):
            yield from name_text.read_names(NameLine(row.number, row.source), cell)


def line_for(row: Row, said: list[str], under: str) -> NameLine:
    """Return the row's line for `read_names`, with a question unless all that they said is yes.

    `under` is the heading above the row, if that is not a yes.
    """
    line = NameLine(row.number, row.source, answer="yes" if said else "")
    for text in [*said, under] if under else said:
        if text is under or (answer_in(text) != "yes" and heading_answer(text) != "yes"):
            line.answer = answer_in(text) if is_unsure(text) else "unclear"
            line.doubt = f'is down as "{text.strip(":")[:30] or "no answer"}". Are they playing?'
            break
    return line


def address_in(cells: list[str]) -> str:
    found = (EMAIL.search(cell[:MAX_CELL_LENGTH]) for cell in cells)
    return next((address[0] for address in found if address), "")


def why_skipped(row: Row, below_header: int, titles: list[str]) -> str:
    """Return why a row of a table holds no player, or "" if it may hold one."""
    filled = [cell for cell in row.cells if cell]
    if below_header < 0:
        return "above the table"
    if len(row.cells) == len(titles) and [fold(cell) for cell in row.cells] == titles:
        return "the header"
    among_names = bool(titles) or below_header > 1
    if TOTAL.match(fold(filled[0])) or (
        len(filled) == 1 and is_note(filled[0], among_names=among_names)
    ):
        return "a title or note"
    return "the header" if not titles and name_columns.is_other_header(row.cells) else ""


def _is_like_a_name(cell: str) -> bool:
    return could_be_name(cell) and cell[0].isupper() and not (answer_in(cell) or is_note(cell))


def _is_a_full_name(name: str, row: Row) -> bool:
    return " " in name and name.istitle() and not any(map(is_note, row.cells[:20]))


def excuses(row: Row, columns: Columns, has_titles: bool) -> list[str]:
    """Return the other cells that are not a yes. A bare "no" may only mean "not paid"."""
    status = row.cell(columns["coming"]) if "coming" in columns else ""
    rest = row.cells[max(name_columns.roles(columns), default=0) + 1 : 20]
    worded = (c for c in filter(is_unsure, rest) if could_be_name(c) or fold(c) in ("maybe", "out"))
    notes = [cell for cell in worded if not has_titles or clear_answer(cell) == "no"]
    return [status, *notes] if is_unsure(status) else notes
