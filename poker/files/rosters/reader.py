"""Find the roster in a file. Plain lists are read here, and tables in `tables`."""

import re

from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.names import MAX_NAMES, name_key, one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_columns, name_text
from poker.files.rosters.classify_rows import (
    RESERVES,
    TITLE,
    has_too_many_names,
    heading_question,
    is_note_or_total,
    lines_for,
)
from poker.files.rosters.name_columns import SUFFIX
from poker.files.rosters.tables import read_groups, read_table, read_untitled
from poker.files.rows import Row, Sheet, make_row, require_at_most
from poker.files.sheets import read_sheets
from poker.refusal import Refusal

_TWO_WORDS = re.compile(rf"\w+, (?!{SUFFIX}$)\w+")
_AMOUNT = re.compile(r"(?<=[^\W\d]) ([$€£]?)(\d{1,5})\b")


def read_roster(data: bytes, encoding: str | None = None) -> list[NameLine]:
    """Return a line for each row that is not empty, or for each name if a row holds several.

    If `encoding` is None, a text file's encoding is guessed.
    """
    sheets = read_sheets(data, encoding)
    readings = [_read_sheet(sheet) for sheet in sheets]
    ranks = [
        (any(line.name for line in lines), bool(TITLE.search(fold(sheet.name))), headed)
        for sheet, (lines, headed) in zip(sheets, readings, strict=True)
    ]
    best = ranks.index(max(ranks))
    named = [line for line in readings[best][0] if line.name]
    if not named:
        raise Refusal(
            f"No names were found from {sheets[best].opening} on. "
            'Put one name on each line, or call their column "Name".'
        )
    require_at_most(len(named), MAX_NAMES, "names")
    _ask_about_repeats(named)
    lines = []
    for i, sheet in enumerate(sheets):
        if i == best:
            lines += readings[i][0]
            continue
        reason = f'in "{sheet.name}", which was not read'
        lines += [NameLine(row.number, row.source, reason=reason) for row in sheet.rows]
        if ranks[i] == ranks[best] and not named[0].doubt:
            named[0].doubt = f'"{sheet.name}" holds names too. Is "{sheets[best].name}" the roster?'
    return [line for line in lines if line.row]


def _read_sheet(sheet: Sheet) -> tuple[list[NameLine], bool]:
    """Return the sheet's lines, and whether it has a header."""
    rows = sheet.rows
    if sheet.aligned and any(row.number and name_columns.groups(row.cells) for row in rows[:5]):
        return read_groups(rows), True
    found = [(i, name_columns.read_header(row.cells)) for i, row in enumerate(rows[:40])]
    found = [(i, columns) for i, columns in found if columns and not _has_list_mark(rows[i])]
    if found:
        top, columns = max(found, key=lambda pair: (len(rows[pair[0]].cells) > 1, len(pair[1])))
        if len(rows[top].cells) > 1:
            return read_table(rows, top, columns), True
    if sheet.aligned and not rows[0].number:
        return [], False  # JSON records with no key for a name
    body = _with_lists_split([row for row in rows if row.number])
    body = [name_columns.with_suffixes_joined(row) for row in body]
    wide = sum(len(row.cells) > 1 for row in body)
    if 2 * wide > len(body) and 2 * sum(map(_has_list_mark, body)) <= len(body) and not found:
        return read_untitled(body), False
    return _read_list(body), bool(found)


def _with_lists_split(rows: list[Row]) -> list[Row]:
    is_one_line = len(rows) == 1 or (len(rows) == 2 and rows[0].source.endswith(":"))
    split = []
    for row in rows:
        if (is_one_line and row is rows[-1]) or row.source.count(">") > 1 < row.source.count("@"):
            parts = name_text.split_list(row.source.rpartition(": ")[2])
            split += [make_row(row.number, [part]) for part in parts]
        else:
            split.append(row)
    return split


def _has_list_mark(row: Row) -> bool:
    text = one_line(row.source[:MAX_CELL_LENGTH])
    return unmarked(text) != text and not re.fullmatch(r"[-|:+= ]{3,}", text)


def _with_plain_numbers_marked(rows: list[Row]) -> list[Row]:
    """Rewrite "1 Al", "2 Bo" as a numbered list. The figure in "50 Cent" is left alone."""
    counts = [found[1] for row in rows if (found := re.match(r"(\d{1,4})\s", row.source))]
    if len(counts) < 2 or counts != [str(n + 1) for n in range(len(counts))]:
        return rows
    marked = (re.sub(r"^(\d{1,4})\s(?![-–—.):])", r"\1. ", row.source) for row in rows)
    return [make_row(row.number, [text]) for row, text in zip(rows, marked, strict=True)]


def _read_list(rows: list[Row]) -> list[NameLine]:
    rows = _with_plain_numbers_marked(rows)
    marks = [_has_list_mark(row) for row in rows]
    is_marked_list = sum(marks) > 1 and 3 * sum(marks) >= len(rows)
    # The figures of "Ann 20" and "Bo 40" are money. Those of "Dave 1" and "Dave 2" are not.
    amounts = [found for row in rows if (found := _AMOUNT.search(row.source[:MAX_CELL_LENGTH]))]
    is_paid = len(amounts) > 1 and all(found[1] or found[2][-1] in "05" for found in amounts)
    is_answered = (
        sum(name_text.without_answer(r.source[:MAX_CELL_LENGTH]) != r.source for r in rows) > 1
    )
    has_few_commas = 2 * sum("," in row.source for row in rows) < len(rows)
    lines: list[NameLine] = []
    heading, begun = "", False
    for row, marked in zip(rows, marks, strict=True):
        line = NameLine(row.number, row.source)
        cells = [cell for cell in row.cells if cell]
        text = cells[0] if len(cells) == 1 else row.source.strip(",;| ").replace('"', "")
        text = text[:MAX_CELL_LENGTH]
        head = name_text.without_answer(text) if begun or is_answered else text
        if not marked and RESERVES.search(fold(text)) and (text.endswith(":") or " " not in text):
            heading, line.reason = text.rstrip(":"), "a heading"
        elif not marked and name_columns.read_header([text]):
            line.reason = "the header"
        elif not marked and (
            is_note_or_total(head, among_names=begun and not is_marked_list)
            or (is_marked_list and (not begun or sum(map(str.islower, text.split())) > 1))
        ):
            line.reason = "a title or note"
            heading = "" if name_text.is_yes(text.rstrip(":")) else heading
        if line.reason:
            lines.append(line)
            continue
        begun = True
        text = _AMOUNT.sub(r" $\2", text) if is_paid else text
        for each in lines_for(line, text, heading_question(heading)):
            if each.name and is_marked_list and not marked and not heading:
                each.doubt = f'"{each.name}" is not marked as the others are. Is it a player?'
            elif has_few_commas and _TWO_WORDS.fullmatch(text) and " " in each.name:
                each.doubt = each.doubt or f'Is "{text}" one player, or two?'
            lines.append(each)
        if has_too_many_names(lines, rows):
            break
    return lines


def _ask_about_repeats(named: list[NameLine]) -> None:
    seen: dict[str, NameLine] = {}
    for line in named:
        earlier = seen.setdefault(name_key(line.name), line)
        told_apart = line.email and earlier.email and line.email.lower() != earlier.email.lower()
        if earlier is not line and not told_apart and not line.doubt:
            line.doubt = f"{line.name} is in row {earlier.row} too. Are there two of them?"
