"""Find a night's results in a file, as a grid of places, names, prizes and knockouts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poker.files.grids import Grid, Mark, make_grid
from poker.files.matching import MAX_CELL_LENGTH, any_of, fold, fold_key
from poker.files.names import one_line
from poker.files.results.checks import ORDER, ResultLine
from poker.files.results.places import (
    CURRENCY,
    ENDING,
    PLACE,
    SUM,
    amount_in,
    place_in,
    read_result_grid,
)
from poker.files.rosters import name_columns
from poker.files.rosters.chats import text_or_nothing
from poker.files.rosters.notes import TOTAL, WEEKDAY, is_note
from poker.files.rosters.tables import why_skipped
from poker.files.rows import MAX_ROWS, Row, Sheet, require_at_most
from poker.files.sheets import read_sheets
from poker.refusal import Refusal

_TITLES = {
    "": any_of(r"by|time|pool|points?|pts|fee|paid(?! out)|buy-?in"),
    "prize": any_of(
        r"prizes?|winnings|won|pay ?outs?|paid out|cash(?:ed)?|money|amount|earnings|gewinn"
        r"|preis(?:geld)?|gains?|prix|premios?|ganancias?|ganhos?|^[$€£]$"
    ),
    "knockouts": any_of(r"k\.?o\.?'?s?|knock ?-?outs?|elim(?:ination)?s|hits|kills|bounties"),
    "place": any_of(
        r"placed?|placing|pos(?:ition|icion|icao)?|rank(?:ing)?|finish(?:ed)?|result"
        r"|platz(?:ierung)?|rang|classement|puesto|lugar|colocacao|classificacao"
    ),
}
_FIGURE = r"\d(?:[\d.,']|(?<=\d) (?=\d{3}\b)){0,12}(?<=\d)k?"
# A sign touches its figure. The dashes in "Al - $70" and "Al-$70" only separate.
_SIGN = r"(?:\+ ?|(?<!\w)[-−–]|−)?"
_MONEY = re.compile(
    rf"{_SIGN}(?:{CURRENCY} ?[-−]?{_FIGURE}|(?<!\w){_FIGURE} ?{CURRENCY})(?: each)?"
)
_LAST_FIGURE = re.compile(rf"(?<=[ ,:(]){_SIGN}{_FIGURE}(?=\)?$)")
_KNOCKOUTS = re.compile(
    r"(?i)\b(\d{1,4}) ?(?:k\.?o'?s?|knock-?outs?|bount(?:y|ies))\b|\bkos?:? (\d+)"
)
_FILLER = re.compile(r"\b\d{1,6} ?(?:pts|points?)\b| (?:wins|won|takes|gets|for|with) *$|\([ ,]*\)")
_LAST_PLACE = re.compile(rf"(?<=[ ,(])[=T]?\d{{1,4}}{ENDING}(?: place)?\b")
_BACKWARDS = any_of(r"first out|order out|(?:bust|knockout|elimination)\w* order|order of elim\w+")
_GOING_OUT = (
    r"(?<!paid )out(?! of| by)|bust(?:ed|s|outs?)?|elimin\w+|exits?|reversed?|backwards"
    r"|bottom|worst|last(?! (?!to|place|first|out)\w)|ausgeschieden|umgekehrt\w*|invers[aeo]"
)
# A line such as "Last to first" or "Finishing order", which has no other words.
_HEADING = re.compile(
    rf"(?=.*\b(?:order|{_GOING_OUT})\b)\W*(?:(?:{_GOING_OUT}|order|finish(?:ing)?|knock(?:ed|out)"
    r"|first|1st|top|best|winner|place|went|going|from|the|to|of|in|up)\b\W*)+"
)
_FORWARDS = any_of(r"results?|standings|finish\w*|places|ranking|winner first|first to last")


class _Guess(NamedTuple):
    grid: Grid
    doubt: str  # about the table as a whole


def is_save(data: bytes, encoding: str | None = None) -> bool:
    """Return whether the file is meant to be a Tournament Director save, even a damaged one."""
    return bool(re.match(r"\s*\{\s*[A-Z]\w*\s*:", text_or_nothing(data, encoding)))


def read_results(data: bytes, encoding: str | None = None) -> list[ResultLine]:
    """Return a line for each player and each other row, in the order of the file."""
    best, *others = _guesses(data, encoding)
    lines = [line for line in read_result_grid(best.grid) if line.row]
    players = [line for line in lines if line.name]
    if len(players) < 2:
        raise Refusal(
            f"No results were found from {Sheet('', best.grid.rows).opening} on. "
            'List two or more players with the winner first, or title a column "Place".'
        )
    players[0].doubt = players[0].doubt or best.doubt
    if others and _merit(others[0]) == _merit(best):
        players[0].doubt = f'"{others[0].grid.name}" may hold results too. Is it this sheet?'
    return lines


def result_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    """Return how each sheet is read, with the likeliest first."""
    return [guess.grid for guess in _guesses(data, encoding)]


def _guesses(data: bytes, encoding: str | None) -> list[_Guess]:
    if is_save(data, encoding):
        raise Refusal(
            "This is a Tournament Director save. Choose it as a file under Import results."
        )
    return sorted(map(_guess, read_sheets(data, encoding)), key=_merit, reverse=True)


def _merit(guess: _Guess) -> tuple[bool, bool]:
    return guess.grid.marks.count("keep") > 1, "place" in guess.grid.roles


def _guess(sheet: Sheet) -> _Guess:
    rows = sheet.rows
    top, names = name_columns.find_header(rows)
    wide = [row for row in rows if len(row.cells) > 1]
    if names and len(rows[top].cells) > 1 and (sheet.aligned or _are_full(rows[top:])):
        grid, doubt = _titled(rows, top, names)
    elif sheet.aligned and 2 * len(wide) > len(rows) > 1 and name_columns.columns_of_people(wide):
        grid, doubt = _untitled(rows, wide)
    else:
        grid, doubt = _sentences(rows)
    if any(_may_be_backwards(r.row, grid) for r in grid.records() if r.mark == "drop"):
        doubt = f"This may be the order in which they went out, with the winner last. {ORDER}"
    return _Guess(grid._replace(name=sheet.name), doubt)


def _may_be_backwards(note: Row, grid: Grid) -> bool:
    """Return whether a row that holds no player casts doubt on the order of those that do."""
    text = fold(note.source)
    is_a_header = sum(map(bool, note.cells)) > 2 or name_columns.read_header(note.cells)
    if is_a_header and "place" in grid.roles:
        return bool(_BACKWARDS.search(text))  # Another column may say who went out when.
    is_familiar = _FORWARDS.search(text) or WEEKDAY.search(text)
    if "place" not in grid.roles and text.endswith(":") and not is_familiar:
        return True
    is_said = _BACKWARDS.search(text) or any_of(_GOING_OUT).search(text)
    return bool(is_said) and "first to last" not in text


def _are_full(rows: list[Row]) -> bool:
    """Without a delimiter, an empty cell would shift the others."""
    return all(len(row.cells) in (1, len(rows[0].cells)) for row in rows)


def _titled(rows: list[Row], top: int, names: name_columns.Columns) -> _Guess:
    titles, body = [fold(cell) for cell in rows[top].cells], rows[top + 1 :]
    roles, doubt = name_columns.roles(names), ""
    for i, title in enumerate(map(fold_key, rows[top].cells)):
        role = next((role for role, words in _TITLES.items() if words.search(title)), "")
        if role and role in roles.values():
            doubt = f'Two columns could hold the {role}. "{title}" is not read: is that right?'
        elif role and i not in roles:
            roles[i] = role
    marks: list[Mark] = [
        "drop" if why_skipped(row, i - top, titles) else "keep" for i, row in enumerate(rows)
    ]
    kept = [row for row, mark in zip(rows, marks, strict=True) if mark == "keep"]
    if "place" not in roles.values() and (figures := _columns_of_figures(kept, roles)):
        if fold(rows[top].cell(figures[0])) in ("", "#", "no", "no.", "nr", "nr."):
            roles[figures.pop(0)] = "place"
        if figures and not {"place", "prize"} <= set(roles.values()):
            doubt = f"No column is titled Place, so the first player is read as the winner. {ORDER}"
    if any(len(row.cells) > len(titles) and amount_in(row.cells[-1]) is not None for row in body):
        doubt = "Some rows have more cells than the header. Is each figure in the right column?"
    return _Guess(make_grid(rows, roles, marks), doubt)


def _untitled(rows: list[Row], wide: list[Row]) -> _Guess:
    roles = name_columns.roles(name_columns.infer(wide))
    marks: list[Mark] = [
        "drop" if _is_prose(row, i) or why_skipped(row, i + 1, []) else "keep"
        for i, row in enumerate(rows)
    ]
    kept = [row for row, mark in zip(rows, marks, strict=True) if mark == "keep"]
    figures = _columns_of_figures(kept, roles)
    places = (
        i for i in figures if 1 in (found := [place_in(r.cell(i)) for r in kept]) and all(found)
    )
    if (place := next(places, None)) is not None:
        roles[place] = "place"
        figures.remove(place)
    doubt = ""
    if figures:
        roles[figures[0]] = "prize"
        doubt = _doubt_about_prizes([row.cell(figures[0]) for row in kept])
    if len(figures) > 1 or name_columns.columns_of_people(wide) - roles.keys():
        doubt = "The columns have no titles, and some are not read. What does each hold?"
    return _Guess(make_grid(rows, roles, marks), doubt)


def _is_prose(row: Row, index: int) -> bool:
    """Return whether the row is a title or a header above an untitled table."""
    is_header = sum(bool(p.search(fold(c))) for c in row.cells[:9] for p in _TITLES.values()) > 1
    return index == 0 and (len(row.cells) == 1 or is_header)


def _columns_of_figures(rows: list[Row], taken: dict[int, str]) -> list[int]:
    columns = {i: [row.cell(i) for row in rows[:300] if row.cell(i)] for i in range(40)}
    return [
        i
        for i, cells in columns.items()
        if i not in taken and 2 * sum(map(_is_a_figure, cells)) > len(cells)
    ]


def _is_a_figure(cell: str) -> bool:
    return bool(place_in(cell)) or amount_in(cell) is not None


def _doubt_about_prizes(cells: list[str]) -> str:
    """Bare figures are prizes only if they are not tiny and somebody wins nothing."""
    amounts = [amount_in(cell) or 0 for cell in cells]
    is_money = any(re.search(CURRENCY, cell) for cell in cells) or not any(amounts)
    if is_money or (min(amounts) == 0 and max(amounts) >= 20):
        return ""
    return "The figures beside the names are read as prizes, and not as points. Is that right?"


def _sentences(rows: list[Row]) -> _Guess:
    """Split each line, such as "2nd Bo Lee $30 (2 KOs)", into a place, a name and its figures."""
    clauses = [(row.number, text) for row in rows for text in _clauses(row, len(rows))]
    require_at_most(len(clauses), MAX_ROWS, "rows")
    split = [Row(number, _cells(text), text) for number, text in clauses]
    placed = [i for i, row in enumerate(split) if row.cells[0]]
    body = placed or [i for i, row in enumerate(split) if not _is_remark(row.source)] or [0]
    marks: list[Mark] = []
    for i, row in enumerate(split):
        text = row.source
        is_above = i < body[0] and (_is_remark(text) or not row.cells[2])
        # "Thanks all" is a remark, and "Also played: Cy, Di" is not.
        is_farewell = _is_remark(text) or (placed and re.fullmatch(r"[^:,]+ [a-z]+\W*", text))
        is_below = i > body[-1] and is_farewell and not re.search(r": .*,", text)
        is_a_sum = row.cells[2] and not row.cells[0] and SUM.fullmatch(fold(row.cells[1]))
        is_aside = is_a_sum or TOTAL.match(fold(text)) or _is_a_heading(text)
        marks.append("drop" if is_above or is_below or is_aside else "keep")
    roles = {1: "name", 2: "prize", 3: "knockouts"} | ({0: "place"} if placed else {})
    prizes = [row.cells[2] for row, mark in zip(split, marks, strict=True) if mark == "keep"]
    return _Guess(make_grid(split, roles, marks), _doubt_about_prizes(prizes))


def _is_remark(text: str) -> bool:
    is_a_title = WEEKDAY.fullmatch(text) or name_columns.read_header([text])
    return bool(is_a_title) or is_note(text) or _is_a_heading(text) or not text.strip("-=_ ")


def _is_a_heading(text: str) -> bool:
    return len(text) < 60 and bool(_HEADING.fullmatch(fold(text)))


def _clauses(row: Row, rows: int) -> Iterator[str]:
    """Yield the line, or each player of a line such as "1st Al, 2nd Bo" or "Al, Bo, Cy"."""
    text = one_line(row.source.replace("|", " ").replace('"', ""))
    parts = re.split(rf"[,;.] (?=\d{{1,4}}(?:{ENDING}\b|[.)] ))|(?<=\w:) (?=1st\b)", text)
    if rows == 1 and len(parts) == 1:
        parts = re.split(r"; ?|, |(?<=\w:) ", text)
    yield from (part[:MAX_CELL_LENGTH].strip(",; *_") for part in parts)


def _cells(text: str) -> tuple[str, str, str, str]:
    text = text.lstrip("-•* ")
    found, place = PLACE.match(text) or _LAST_PLACE.search(text), ""
    is_a_date = found and is_note(text) and (found.start() or found[0].isdigit())
    if found and not is_a_date and not _is_a_heading(text):
        place, text = found[0], f"{text[: found.start()]} {text[found.end() :]}".strip(" *\ufe0f")
    if again := place and PLACE.match(text):  # a medal, and then "1st"
        text = text[again.end() :] if place_in(again[0]) == place_in(place) else text
    text = re.sub(r"^(?:was|is|went to|goes to) ", "", text) if place else text
    knockouts = "; ".join(before or after for before, after in _KNOCKOUTS.findall(text))
    text = _FILLER.sub("", _KNOCKOUTS.sub("", text)).rstrip(" ,;-–").lstrip(" ,;")
    pattern = _MONEY if _MONEY.search(text) else _LAST_FIGURE
    name = _FILLER.sub("", pattern.sub("", text)).strip(" ,;:+-–—.")
    return place, name, "; ".join(pattern.findall(text)), knockouts
