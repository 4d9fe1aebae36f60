"""Split lines such as "2nd Bo Lee $30 (2 KOs)" into a place, a name and its figures."""

import re
from collections.abc import Iterator

from poker.files.grids import Mark, make_grid
from poker.files.matching import MAX_CELL_LENGTH, fold
from poker.files.names import one_line
from poker.files.results.places import CURRENCY, ENDING, PLACE, SUM, place_in
from poker.files.results.tables import Guess, doubt_about_prizes
from poker.files.rosters.name_columns import is_header
from poker.files.rosters.name_text import split_list
from poker.files.rosters.notes import TOTAL, WEEKDAY, is_note
from poker.files.rows import MAX_ROWS, Row, make_row, require_at_most

_FIGURE = r"\d(?:[\d.,']|(?<=\d) (?=\d{3}\b)){0,12}(?<=\d)k?"
# A sign touches its figure. The dashes in "Al - $70" and "Al-$70" only separate.
_SIGN = r"(?:\+ ?|(?<!\w)[-−–]|−)?"
_MONEY = re.compile(
    rf"{_SIGN}(?:{CURRENCY} ?[-−]?{_FIGURE}|(?<!\w){_FIGURE} ?{CURRENCY})(?: each)?"
)
_LAST_FIGURE = re.compile(rf"(?<=[ ,:(]){_SIGN}{_FIGURE}(?=\)?$)")
_KNOCKOUT = r"(?i:k\.?o'?s?|knock-?outs?|bount(?:y|ies))\b"
# A currency sign stays with its figure, so that "$5 bounty" is never taken for a count.
_KNOCKOUTS = re.compile(
    rf"((?:(?<!\d){CURRENCY}|(?<!\d)(?<!\d ){CURRENCY} |\b)\d{{1,4}}(?:\.\d\d)?) ?{_KNOCKOUT}"
    r"|\b(?i:kos?):? (\d+)"
)
_NOT_A_PRIZE = re.compile(
    rf"(?:[+,]|(?<=\()) ?{_MONEY.pattern} (?:in )?(?:{_KNOCKOUT}|(?i:re-?buys?|add-?ons?|buy-?in))"
    rf"(?=\)|$)| owes {_MONEY.pattern}"
)
_FILLER = re.compile(
    r"\b\d{1,6} ?(?:pts|points?)\b|(?: (?:wins|won|takes|gets|chopped|for|with))+ *$|\([ ,]*\)"
)
_LAST_PLACE = re.compile(rf"(?<=[ ,(])[=T]?\d{{1,4}}{ENDING}(?: place)?\b")
_FAREWELL = re.compile(r"[^:,]+ [a-z]+\W*|(?i:thanks|cheers|see you|next)\b[^:$€£]*")
GOING_OUT = (
    r"(?<!paid )out(?! of| by)|bust(?:ed|s|outs?)?|elimin\w+|exits?|reversed?|backwards"
    r"|bottom|worst|last(?! (?!to|place|first|out)\w)|ausgeschieden|umgekehrt\w*|invers[aeo]"
)
# A line such as "Last to first" or "Finishing order", which has no other words.
_HEADING = re.compile(
    rf"(?=.*\b(?:order|{GOING_OUT})\b)\W*(?:(?:{GOING_OUT}|order|finish(?:ing)?|knock(?:ed|out)"
    r"|first|1st|top|best|winner|place|went|going|from|the|to|of|in|up)\b\W*)+"
)


def guess(rows: list[Row]) -> Guess:
    clauses = [(row.number, text) for row in rows for text in _clauses(row, len(rows))]
    require_at_most(len(clauses), MAX_ROWS, "rows")
    split = [Row(number, _cells(text), text) for number, text in clauses]
    placed = [i for i, row in enumerate(split) if row.cells[0]]
    top = [split[i].cells[0] for i in placed[:2]]
    if len(set(top)) > 1 and top[0] == "🏆" and place_in(top[1]) == 1:
        del placed[0]  # Above the winner, a trophy decorates the title.
    body = placed or [i for i, row in enumerate(split) if not _is_remark(row.source)] or [0]
    marks: list[Mark] = []
    for i, row in enumerate(split):
        text = row.source
        is_above = i < body[0] and (_is_remark(text.partition(" chopped")[0]) or not row.cells[2])
        # "Thanks all" is a remark, and "Also played: Cy, Di" is not.
        is_farewell = _is_remark(text) or (placed and _FAREWELL.fullmatch(text))
        is_below = i > body[-1] and is_farewell and not re.search(r": .*,", text)
        is_a_sum = row.cells[2] and not row.cells[0] and SUM.fullmatch(fold(row.cells[1]))
        is_aside = is_a_sum or TOTAL.match(fold(text)) or _is_a_heading(text)
        marks.append("drop" if is_above or is_below or is_aside else "keep")
    roles = {1: "name", 2: "prize", 3: "knockouts"} | ({0: "place"} if placed else {})
    prizes = [row.cells[2] for row, mark in zip(split, marks, strict=True) if mark == "keep"]
    return Guess(make_grid(split, roles, marks), doubt_about_prizes(prizes))


def _is_remark(text: str) -> bool:
    is_a_title = WEEKDAY.fullmatch(text) or is_header(make_row(0, [text]))
    return bool(is_a_title) or is_note(text) or _is_a_heading(text) or not text.strip("-=_ ")


def _is_a_heading(text: str) -> bool:
    return len(text) < 60 and bool(_HEADING.fullmatch(fold(text)))


def _clauses(row: Row, rows: int) -> Iterator[str]:
    """Yield the line, or each player of a line such as "1st Al, 2nd Bo" or "Al, Bo, Cy"."""
    text = one_line(row.source.replace("|", " ").replace('"', ""))
    parts = re.split(rf"[,;.] (?=\d{{1,4}}(?:{ENDING}\b|[.)] ))|(?<=\w:) (?=1st\b)", text)
    if group := re.fullmatch(r"(?i)(also \w+|bubble|others|the rest): (\D+)", text):
        parts = [f"{name} - {group[1].title()}" for name in split_list(group[2])]
    elif rows == 1 and len(parts) == 1:
        parts = re.split(r"; ?|, |(?<=\w:) ", text)
    yield from (part[:MAX_CELL_LENGTH].strip(",; *_") for part in parts)


def _cells(text: str) -> tuple[str, str, str, str]:
    text = _NOT_A_PRIZE.sub("", text.lstrip("-•* "))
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
