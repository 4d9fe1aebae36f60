"""Rosters: the players' names in a list, a table or a chat message."""

import re
import unicodedata
from dataclasses import dataclass

from poker.files import roster_columns
from poker.files.names import (
    MAX_NAME_LENGTH,
    MAX_NAMES,
    clean_name,
    is_numbered,
    name_key,
    namesake,
    one_line,
    parse_names,
    unmarked,
)
from poker.files.roster_columns import EMAIL, Columns, could_be_name
from poker.files.rows import make_row, require_at_most
from poker.files.sheets import Row, Sheet, read_sheets
from poker.files.words import LONGEST, any_of, fold
from poker.refusal import Refusal

__all__ = [
    "MAX_NAMES",
    "MAX_NAME_LENGTH",
    "NameLine",
    "clean_name",
    "is_numbered",
    "name_key",
    "namesake",
    "one_line",
    "parse_names",
    "read_roster",
]

_TITLE = any_of(
    r"poker[a-z]*|tournament|turnier|tournoi|torneo|torneio|roster|sign[ -]?ups?|list[ae]?|buy-?in"
    r"|players|spieler|teilnehmer|joueurs|jugadores|jogadores|hold'?em|game night|league|exported"
    r"|generated|report|page \d|\d\d? ?[ap]m|\d\d?:\d\d|\d{4}-\d\d-\d\d"
    r"|20[2-9]\d$|^(?:table|tisch|mesa) \d+$|(?:mon|tues|wednes|thurs|fri|satur"
    r"|sun)day (?:night|game)"
)
_TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|summe|gesamt|notes?|source|buy-?in|prize ?pool|payouts?|count$)\b"
)
_RESERVES = any_of(
    r"wait(?:ing)? ?-?list|reserves?|alternates|maybes?|out|warteliste|attente|espera"
)
_STATUS = r"paid|unpaid|owes|cash|host|confirmed|late|bezahlt|payé|pagado|pago"
_UNSURE = r"maybe|tbc|tentative|\+ ?\d|out|cancell?ed|vielleicht|peut-être|quizás|talvez"
_REMARK = re.compile(
    rf"(?i)(?: ?[(\[]| [-–—] |, | (?=\+|paid$))(?:{_STATUS}|(?P<unsure>{_UNSURE}))\b.*"
    r"| ?(?P<query>\?+)$| [-–—] [$€£+]?\d.*"
)
_SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|md|phd|esq)\.?")
_DECLINED = re.compile(r"no|n|false|declined|cancell?ed|not going|maybe|nein|non|nao")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|\*\*|&nbsp;?")


@dataclass
class NameLine:
    row: int
    source: str
    name: str = ""
    email: str = ""
    reason: str = ""
    doubt: str = ""


def read_roster(data: bytes) -> list[NameLine]:
    """A line for each row that is not empty, or for each name where one row lists them all."""
    sheets = read_sheets(data)
    readings = [_read_sheet(sheet) for sheet in sheets]
    ranks = [
        (any(line.name for line in lines), bool(_TITLE.search(fold(sheet.name))), headed)
        for sheet, (lines, headed) in zip(sheets, readings, strict=True)
    ]
    best = ranks.index(max(ranks))
    named = [line for line in readings[best][0] if line.name]
    if not named:
        row = next((row for row in sheets[best].rows if row.number), sheets[best].rows[0])
        raise Refusal(
            f'No names were found from row {row.number or 1} ("{row.source[:40]}") on. '
            'Put one name on each line, or call their column "Name".'
        )
    require_at_most(len(named), MAX_NAMES, "names")
    _query_repeats(named)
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
    """Its lines, and whether it has a header."""
    rows = sheet.rows
    found = [(i, roster_columns.read_header(row.cells)) for i, row in enumerate(rows[:40])]
    found = [(i, columns) for i, columns in found if columns and not _is_marked(rows[i])]
    if found:
        top, columns = max(found, key=lambda pair: (len(rows[pair[0]].cells) > 1, len(pair[1])))
        if len(rows[top].cells) > 1:
            return _read_table(rows, top, columns), True
    if sheet.aligned and not rows[0].number:
        return [], False  # JSON records with no key for a name
    body = [row for row in rows if row.number]
    if len(body) == 1 or (len(body) == 2 and body[0].source.endswith(":")):
        listed = body[-1].source.rpartition(": ")[2].replace('"', "")
        parts = re.split(r"[,;\t|]| and | & ", listed, maxsplit=2 * MAX_NAMES)
        body[-1:] = [make_row(body[-1].number, [part]) for part in parts if part.strip()]
    wide = sum(len(row.cells) > 1 for row in body)
    if 2 * wide > len(body) and 2 * sum(map(_is_marked, body)) <= len(body) and not found:
        return _read_table(body, -1, roster_columns.infer(body)), False
    return _read_list(body), bool(found)


def _read_table(rows: list[Row], top: int, columns: Columns) -> list[NameLine]:
    lines = []
    titles = [fold(cell) for cell in rows[top].cells] if top >= 0 else None
    for i, row in enumerate(rows):
        line = NameLine(row.number, row.source)
        lines.append(line)
        cells = {key: "".join(row.cells[n : n + 1])[:LONGEST] for key, n in columns.items()}
        parts = f"{cells.get('first', '')} {cells.get('last', '')}".strip()
        whole = cells.get("full") or cells.get("name") or cells.get("player", "")
        if "apelido" in cells and " " not in whole and "last" not in cells:
            whole = f"{whole or parts} {cells['apelido']}".strip()
        name = whole or parts or cells.get("nickname", "")
        if i < top:
            line.reason = "above the table"
        elif [fold(cell) for cell in row.cells] == titles:
            line.reason = "the header"
        elif _TOTAL.match(fold(next(filter(None, row.cells)))) or (
            sum(map(bool, row.cells)) == 1 and _is_note(row.cells[-1], among_names=i > 0)
        ):
            line.reason = "a title or note"
        elif top < 0 and roster_columns.is_other_header(row.cells):
            line.reason = "the header"
        else:
            _set_name(line, name)
            emails = (EMAIL.search(cell[:LONGEST]) for cell in (cells.get("email", ""), *row.cells))
            line.email = next((found[0] for found in emails if found), "")
            if not line.name and line.email:
                line.doubt = f"There is no name beside {line.email}. Who is it?"
            elif line.name and _DECLINED.fullmatch(fold(cells.get("coming", ""))):
                line.doubt = f'{line.name} answered "{cells["coming"]}". Are they playing?'
    return lines


def _is_marked(row: Row) -> bool:
    text = one_line(row.source[:LONGEST])
    return unmarked(text) != text and not re.fullmatch(r"[-|:+= ]{3,}", text)


def _is_note(cell: str, *, among_names: bool = False) -> bool:
    text = fold(cell)
    if among_names and re.fullmatch(r"[a-z]+ [a-z]+", text) and cell.istitle():
        return False  # Poker Pete
    is_sentence = len(text.split()) > 6 or (len(text.split()) > 2 and text.endswith("!"))
    return text.endswith(":") or text.startswith("#") or is_sentence or bool(_TITLE.search(text))


def _with_plain_numbers_marked(rows: list[Row]) -> list[Row]:
    """In "1 Al", "2 Bo" the figures count the list. In "50 Cent" they do not."""
    counts = [found[1] for row in rows if (found := re.match(r"(\d{1,4})\s", row.source))]
    if len(counts) < 2 or counts != [str(n + 1) for n in range(len(counts))]:
        return rows
    marked = (re.sub(r"^(\d{1,4})\s(?![-–—.):])", r"\1. ", row.source) for row in rows)
    return [make_row(row.number, [text]) for row, text in zip(rows, marked, strict=True)]


def _read_list(rows: list[Row]) -> list[NameLine]:
    rows = _with_plain_numbers_marked(rows)
    marks = [_is_marked(row) for row in rows]
    is_marked_list = sum(marks) > 1 and 3 * sum(marks) >= len(rows)
    lines, heading, begun = [], "", False
    for row, marked in zip(rows, marks, strict=True):
        line = NameLine(row.number, row.source)
        lines.append(line)
        cells = [cell for cell in row.cells if cell]
        text = cells[0] if len(cells) == 1 else row.source.strip(",;| ").replace('"', "")
        text = text[:LONGEST]
        if not marked and _RESERVES.search(fold(text)) and (text.endswith(":") or " " not in text):
            heading, line.reason = text.rstrip(":"), "a heading"
        elif not marked and roster_columns.read_header([text]):
            line.reason = "the header"
        elif not marked and (
            _is_note(text, among_names=begun and not is_marked_list)
            or _TOTAL.match(fold(text))
            or (is_marked_list and (not begun or sum(map(str.islower, text.split())) > 1))
        ):
            line.reason = "a title or note"
        else:
            begun = True
            _set_name(line, text)
            if line.name and heading:
                line.doubt = f'{line.name} is under "{heading[:30]}". Are they playing?'
            elif line.name and is_marked_list and not marked:
                line.doubt = f'"{line.name}" is not marked as the others are. Is it a player?'
    return lines


def _set_name(line: NameLine, text: str) -> None:
    text = unmarked(_MARKUP.sub(" ", text))
    if "@" in text and (email := EMAIL.search(text)):
        line.email = email[0]
        text = re.sub(r"<>|\(\)", "", text.replace(email[0], ""))
    # Ticks, suits and other pictures, with what joins and colours them.
    text = "".join(" " if unicodedata.category(c) == "So" and c != "\ufffd" else c for c in text)
    text = one_line(re.sub("[\ufe0f\U0001f3fb-\U0001f3ff]|(?<= )\u200d", "", text))
    remark = _REMARK.search(text)
    name = (text[: remark.start()] if remark else text).strip(" ,;:|-–*_~@")
    last, comma, first = (part.strip() for part in name.partition(","))
    if comma and "," not in first and could_be_name(first) and not _SUFFIX.fullmatch(first):
        name = f"{first} {last}"
    if not any(map(str.isalpha, name)):
        line.reason = "no name"
        line.doubt = f"There is no name beside {line.email}. Who is it?" if line.email else ""
        return
    line.name = name[:MAX_NAME_LENGTH].strip()
    if len(name) > MAX_NAME_LENGTH:
        line.doubt = f"This is too long for a name: the most is {MAX_NAME_LENGTH}. What is it?"
    elif "\ufffd" in name or re.search(r"\w\?\w", name):
        line.doubt = f'"{name}" has lost a letter. How is it spelled?'
    elif remark and (remark["unsure"] or remark["query"]):
        line.doubt = f'{name} is marked "{remark[0].strip()[:30]}". Who is playing?'
    elif name.count(",") > 1:
        line.doubt = f'Is "{name}" one player, or several?'


def _query_repeats(named: list[NameLine]) -> None:
    seen: dict[str, NameLine] = {}
    for line in named:
        earlier = seen.setdefault(name_key(line.name), line)
        told_apart = line.email and earlier.email and line.email.lower() != earlier.email.lower()
        if earlier is not line and not told_apart and not line.doubt:
            line.doubt = f"{line.name} is in row {earlier.row} too. Are there two of them?"
