"""Guess which columns of a table hold the places, the prizes and the knockouts."""

import re
from typing import NamedTuple

from poker.files.grids import Grid, make_grid
from poker.files.matching import any_of, fold
from poker.files.results.checks import ORDER
from poker.files.results.places import CURRENCY, amount_in, place_in
from poker.files.rosters import tables
from poker.files.rosters.name_columns import NAME_ROLES, SAMPLE, columns_of_people, kind_of
from poker.files.rows import Row

_TITLES = {
    "": any_of(
        r"by|time|pool|points?|pts|fee|paid(?! out)|buy-?in"
        r"|bounties \((?:[a-z]{3}|[$€£])\)|other prize"  # as our own exports have them
    ),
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
_NOT_PRIZES = any_of(r"points?|pts|punkte|score|buy-? ?ins?|re-?buys?|id|table|seat|level|chips")
_NUMBERING = ("", "#", "no", "no.", "nr", "nr.")


class Guess(NamedTuple):
    grid: Grid
    doubt: str  # about the table as a whole


def guess(rows: list[Row]) -> Guess:
    header, found, marks = tables.guess(rows)
    kept = [row for row, mark in zip(rows, marks, strict=True) if mark == "keep"]
    roles, doubt = {i: role for i, role in found.items() if role in NAME_ROLES}, ""
    for i, title in enumerate(header.cells):
        role = kind_of(title, _TITLES)
        if role and role in roles.values():
            doubt = f'Two columns could hold the {role}. "{title}" is not read: is that right?'
        elif role:
            roles.setdefault(i, role)
    figures = [i for i in range(40) if i not in roles and _holds_figures(kept, i)]
    places = [i for i in figures if fold(header.cell(i)) in _NUMBERING and _holds_places(kept, i)]
    is_titled = "place" in roles.values()
    if places and not is_titled:
        roles[places[0]] = "place"
        figures.remove(places[0])
    unread = [header.cell(i) for i in figures if _may_hold_prizes(kept, i, header.cell(i))]
    if not header.cells:
        if figures:
            roles[figures[0]] = "prize"
            doubt = doubt_about_prizes([row.cell(figures[0]) for row in kept])
        if len(figures) > 1 or columns_of_people(kept) - roles.keys():
            doubt = "The columns have no titles, and some are not read. What does each hold?"
        elif "last" in roles.values():
            doubt = "Two columns with no titles are joined into one name. Is that right?"
    elif any(len(r.cells) > len(header.cells) and _is_a_figure(r.cells[-1]) for r in kept):
        doubt = "Some rows have more cells than the header. Is each figure in the right column?"
    elif figures and not is_titled and not {"place", "prize"} <= set(roles.values()):
        doubt = f"No column is titled Place, so the first player is read as the winner. {ORDER}"
    elif unread and "prize" not in roles.values():
        doubt = f'The column "{unread[0][:30]}" is not read. Does it hold the prizes?'
    return Guess(make_grid(rows, roles, marks), doubt)


def _may_hold_prizes(rows: list[Row], column: int, title: str) -> bool:
    """Everybody pays the same buy-in, and a count of rebuys is small."""
    cells = {row.cell(column) for row in rows[:SAMPLE]}
    is_large = any(re.search(CURRENCY, cell) or (amount_in(cell) or 0) >= 10 for cell in cells)
    return len(cells) > 1 and is_large and not _NOT_PRIZES.search(fold(title))


def _holds_figures(rows: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:SAMPLE] if row.cell(column)]
    return 2 * sum(map(_is_a_figure, cells)) > len(cells)


def _holds_places(rows: list[Row], column: int) -> bool:
    """The first row may be an unfamiliar title or header. It is then asked about."""
    places = [place_in(row.cell(column)) for row in rows]
    return 1 in places and all(places[1:])


def _is_a_figure(cell: str) -> bool:
    return bool(place_in(cell)) or amount_in(cell) is not None


def doubt_about_prizes(cells: list[str]) -> str:
    """Bare figures are prizes only if they are not tiny and somebody wins nothing."""
    amounts = [amount_in(cell) or 0 for cell in cells]
    is_money = any(re.search(CURRENCY, cell) for cell in cells) or not any(amounts)
    if is_money or (min(amounts) == 0 and max(amounts) >= 20):
        return ""
    return "The figures beside the names are read as prizes, and not as points. Is that right?"
