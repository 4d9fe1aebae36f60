"""Find the roster in a file, and check the reading as a whole."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from poker.files.grids import Grid, Mark, make_grid
from poker.files.matching import fold
from poker.files.names import MAX_NAMES, name_key
from poker.files.roster_lines import NameLine
from poker.files.rosters import chats, lists, name_columns, notes, tables
from poker.files.rows import MAX_ROWS, Sheet, require_at_most
from poker.files.sheets import read_sheets
from poker.refusal import Refusal

L = TypeVar("L", bound=NameLine)


def read_roster(data: bytes, encoding: str | None = None) -> list[NameLine]:
    """Return a line for each row that is not empty, or for each name if a row holds several.

    A chat has a line for each message. If `encoding` is None, a text file's encoding is guessed.
    """
    if messages := chats.messages_in(data, encoding):
        return checked(chats.read_chat(messages))
    (best, lines), *others = _readings(data, encoding)
    first = next((line for line in lines if line.name), None)
    if first is None:
        raise Refusal(
            f"No names were found from {best.opening} on. "
            'Put one name on each line, or call their column "Name".'
        )
    if others and _merit(*others[0]) == _merit(best, lines) and not first.doubt:
        first.doubt = f'"{others[0][0].name}" holds names too. Is "{best.name}" the roster?'
    for sheet, _ in others:
        reason = f'in "{sheet.name}", which was not read'
        lines += [NameLine(row.number, row.source, reason=reason) for row in sheet.rows]
    return [line for line in lines if line.row]


def roster_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    """Return how each sheet is read, with the likeliest first. A chat has no grid."""
    grids = []
    for sheet, lines in [] if chats.messages_in(data, encoding) else _readings(data, encoding):
        named = {line.row for line in lines if line.name}
        marks: list[Mark] = ["keep" if row.number in named else "drop" for row in sheet.rows]
        roles = tables.guess(sheet.rows).roles
        grids.append(make_grid(sheet.rows, roles, marks if named else [], sheet.name))
    return grids


def read_roster_grid(grid: Grid) -> list[NameLine]:
    """Each column of names holds its own players. First and last names are joined."""
    return checked(tables.read_grid(grid, dropped="dropped in the table"))


def _readings(data: bytes, encoding: str | None) -> list[tuple[Sheet, list[NameLine]]]:
    readings = [(sheet, checked(_lines(sheet))) for sheet in read_sheets(data, encoding)]
    return sorted(readings, key=lambda reading: _merit(*reading), reverse=True)


def _merit(sheet: Sheet, lines: list[NameLine]) -> tuple[bool, ...]:
    """Return a key that is greatest for the sheet that is likeliest to be the roster."""
    has_header = any(line.reason == tables.HEADER for line in lines)
    return any(line.name for line in lines), bool(notes.TITLE.search(fold(sheet.name))), has_header


def _lines(sheet: Sheet) -> Iterable[NameLine]:
    header = name_columns.find_header(sheet.rows)
    if len(header.cells) > 1:
        return tables.read_table(sheet.rows)
    if sheet.aligned and not sheet.rows[0].number:
        return []  # JSON records with no key for a name
    rows = list(islice(lists.split_rows([row for row in sheet.rows if row.number]), MAX_ROWS + 1))
    require_at_most(len(rows), MAX_ROWS, "rows")
    is_marked = 2 * sum(lists.has_list_mark(row.source) for row in rows) > len(rows)
    if tables.is_wide(rows) and not header.cells and not is_marked:
        return tables.read_table(rows)
    return lists.read_list(rows)


def checked(reading: Iterable[L], key: Callable[[str], str] = name_key) -> list[L]:
    """Stop at the limit on names, and ask about repeats and about notes between names."""
    lines, count = [], 0
    seen: dict[str, L] = {}
    for line in reading:
        lines.append(line)
        count += bool(line.name)
        require_at_most(count, MAX_NAMES, "names")
        earlier = seen.setdefault(key(line.name), line)
        told_apart = line.email and earlier.email and line.email.lower() != earlier.email.lower()
        if line.name and earlier is not line and not told_apart and not line.doubt:
            line.doubt = f"{line.name} is in row {earlier.row} too. Are there two of them?"
    named = [i for i, line in enumerate(lines) if line.name] or [0]
    for line in lines[named[0] : named[-1]]:  # "Bo gets here at 8pm" may be one of them.
        if line.reason == notes.NOTE and not notes.LABEL.search(fold(line.source)):
            line.doubt = "This was taken for a note, but it is among the names. Is it a player?"
    return lines
