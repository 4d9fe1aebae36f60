"""Find the roster in a file, and check the reading as a whole."""

from collections.abc import Iterable
from itertools import islice

from poker.files.matching import fold
from poker.files.names import MAX_NAMES, name_key
from poker.files.roster_lines import NameLine
from poker.files.rosters import chats, lists, name_columns, tables
from poker.files.rosters.notes import TITLE
from poker.files.rows import MAX_ROWS, Sheet, require_at_most
from poker.files.sheets import read_sheets
from poker.refusal import Refusal


def read_roster(data: bytes, encoding: str | None = None) -> list[NameLine]:
    """Return a line for each row that is not empty, or for each name if a row holds several.

    A chat has a line for each message. If `encoding` is None, a text file's encoding is guessed.
    """
    if messages := chats.messages_in(data, encoding):
        return checked(chats.read_chat(messages))
    sheets = read_sheets(data, encoding)
    readings = list(map(read_sheet, sheets))
    ranks = list(map(rank, sheets, readings))
    best = ranks.index(max(ranks))
    first = next((line for line in readings[best] if line.name), None)
    if first is None:
        raise Refusal(
            f"No names were found from {sheets[best].opening} on. "
            'Put one name on each line, or call their column "Name".'
        )
    for i, sheet in enumerate(sheets):
        if i != best:
            reason = f'in "{sheet.name}", which was not read'
            readings[i] = [NameLine(row.number, row.source, reason=reason) for row in sheet.rows]
        if i != best and ranks[i] == ranks[best] and not first.doubt:
            first.doubt = f'"{sheet.name}" holds names too. Is "{sheets[best].name}" the roster?'
    return [line for lines in readings for line in lines if line.row]


def rank(sheet: Sheet, lines: list[NameLine]) -> tuple[bool, ...]:
    """Return a key that is greatest for the sheet that is likeliest to be the roster."""
    has_header = any(line.reason == "the header" for line in lines)
    return any(line.name for line in lines), bool(TITLE.search(fold(sheet.name))), has_header


def read_sheet(sheet: Sheet) -> list[NameLine]:
    return checked(_lines(sheet))


def _lines(sheet: Sheet) -> Iterable[NameLine]:
    rows = sheet.rows
    if sheet.aligned and any(row.number and name_columns.groups(row.cells) for row in rows[:5]):
        return tables.read_groups(rows)
    top, columns = name_columns.find_header(rows)
    if columns and len(rows[top].cells) > 1:
        return tables.read_table(rows, top, columns)
    if sheet.aligned and not rows[0].number:
        return []  # JSON records with no key for a name
    body = lists.with_lines_split([row for row in rows if row.number])
    rows = [name_columns.with_suffixes_joined(row) for row in islice(body, MAX_ROWS + 1)]
    require_at_most(len(rows), MAX_ROWS, "rows")
    is_wide = 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
    if is_wide and not columns and 2 * sum(map(lists.has_list_mark, rows)) <= len(rows):
        return tables.read_untitled(rows)
    return lists.read_list(rows)


def checked(reading: Iterable[NameLine]) -> list[NameLine]:
    """Stop at the limit on names, and ask about repeats and about notes between names."""
    lines, count = [], 0
    seen: dict[str, NameLine] = {}
    for line in reading:
        lines.append(line)
        count += bool(line.name)
        require_at_most(count, MAX_NAMES, "names")
        earlier = seen.setdefault(name_key(line.name), line)
        told_apart = line.email and earlier.email and line.email.lower() != earlier.email.lower()
        if line.name and earlier is not line and not told_apart and not line.doubt:
            line.doubt = f"{line.name} is in row {earlier.row} too. Are there two of them?"
    lists.ask_about_notes_among_names(lines)
    return lines
