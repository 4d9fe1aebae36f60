"""Find the columns of a roster that hold names, from their titles or from their contents."""

import re
from collections import Counter
from collections.abc import Sequence

from poker.files.matching import MAX_CELL_LENGTH, any_of, fold, fold_key
from poker.files.names import unmarked
from poker.files.rosters.answers import heading_answer, is_unsure, is_yes
from poker.files.rows import Row

Columns = dict[str, int]

_SAMPLE = 300  # rows, which are enough to tell what a column holds

EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
# JR in capitals with no full stop is not a suffix, since it may be a player's name.
SUFFIX = r"(?:[JjSs]n?r\.?|[JS]R\.|(?i:ii|iii|iv|esq|ph\.?d)\.?|M\.?D\.?)"
_NAME = r"names?|noms?|nombres?|nomes?"
_PLAYER = (
    r"players?|spieler(?:in|name)?|teilnehmer|joueurs?|jugador(?:es)?|jogador(?:es)?"
    r"|participante?s?"
    r"|entrants?|members?|guests?|attendees?|who"
)
_TITLES = {
    "email": any_of(r"e-?mail|mail|courriel|correo"),
    "": any_of(
        r"id|team|club|table|number|no|nr|count|file|event|tournament|league|phone|[a-z]{0,12}#$"
    ),
    "full": any_of(
        r"full ?name|(?:nombre|nome) completo|nom complet|(?:first|vor)\W{0,2} ?(?:and"
        r"|und|&) .*name"
        r"|nombre y apellidos?|nome e sobrenome|nom (?:et )?prenom|prenom (?:et )?nom|last, first"
    ),
    "nickname": any_of(
        r"nick ?(?:name)?|alias|handle|spitzname|pseudo|surnom|apodo|alcunha"
        r"|user ?name|screen name"
    ),
    "first": any_of(
        r"first ?(?:name)?|given ?(?:name)?|forename|fname|vorname|prenom|primeiro nome"
    ),
    "last": any_of(
        r"last ?name|last$|surname|family|lname|nachname|familienname|nom de famille|apellidos?"
        r"|sobrenome|ultimo nome"
    ),
    "apelido": any_of("apelido"),
    "name": any_of(rf"{_NAME}|^姓名|^名前|^이름|^имя"),
    "player": any_of(_PLAYER),
    "coming": any_of(
        r"rsvp|attending|coming|playing|going|status|zusage"
        r"|respon[sd]e|reply|answer|attend(?:ance)?|make it"
    ),
}
_FILLERS = any_of(
    r"your|s|list|of|the|des?|du|del|do|da|ihr|dein|votre|tu|seu|what|is|please|enter|display"
)
_OTHER_TITLES = any_of(
    r"paid|seat|table|phone|buy-?in|rebuys?|notes?|timestamp|bezahlt|paye|pag(?:ad)?o"
)
_GROUP = re.compile(
    r"(?:table|tisch|mesa|team|group|flight|player|name) ?#?(?:\d{1,3}|\b[a-z]|one|two|three|four)"
    r"|(?:final|feature) table"
)
_MONEY = any_of(
    r"paid|pay(?:ment)?|fees?|dues|owes|cash|buy-? ?in|re-?buys?|add-? ?ons?|bount(?:y|ies)"
    r"|bezahlt|paye|pag(?:ad)?o"
)
_NOT_A_NAME = re.compile(
    r"yes|no|y|n|x|true|false|ja|nein|oui|non|si|sim|nao|(?:un|not )?paid|cash|card|venmo|paypal"
    r"|owes|maybe|confirmed|in|out|bezahlt|paye|pago|pagado"
)


def find_header(rows: Sequence[Row]) -> tuple[int, Columns]:
    """Return the index of the likeliest header, and its columns. They are {} if there is none."""
    found = [
        (i, read_header(row.cells))
        for i, row in enumerate(rows[:40])
        if unmarked(start := row.source[:20].strip()) == " ".join(start.split())
    ]
    headers = (pair for pair in found if pair[1])
    return max(headers, key=lambda p: (len(rows[p[0]].cells) > 1, len(p[1])), default=(-1, {}))


def read_header(cells: Sequence[str]) -> Columns:
    """Return the columns by role, or {} unless this row is a header with a column of names."""
    columns: Columns = {}
    titles = [fold_key(cell) for cell in cells[:100]]
    if any("@" in title for title in titles):
        return {}
    for i, title in enumerate(titles):
        for key, pattern in _TITLES.items():
            if pattern.search(title):
                columns.setdefault(key, i)
                break
    columns.pop("", None)
    named = [i for key, i in columns.items() if key not in ("email", "coming")]
    if not any(_is_title(titles[i]) for i in named):
        return {}
    if columns.keys() >= {"first", "last"}:  # Beside them, "Member since" holds no names.
        for key in columns.keys() & {"name", "player"}:
            if not _is_title(titles[columns[key]]):
                del columns[key]
    if any(re.fullmatch(r"\W?\d[\d.,]*", t) for t in titles[: max(named) + 2]):
        return {}  # a setting, such as "Players, 12"
    if "apelido" in columns and "last" in columns:  # a surname in Portugal, a nickname in Brazil
        columns.setdefault("nickname", columns["apelido"])
    if "name" in columns and ("first" in columns) != ("last" in columns):
        # Name is the surname beside Vorname, and Nombre the first name beside Apellido.
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    return columns


def _is_title(title: str) -> bool:
    """Return whether this is a column's title and not a person, such as Nick or Gary Player."""
    rest = title.partition("(")[0]
    for pattern in (*_TITLES.values(), _FILLERS):
        rest = pattern.sub("", rest)
    return title != "nick" and (title.endswith("?") or not re.search(r"\w", rest))


def is_other_header(cells: Sequence[str]) -> bool:
    return sum(bool(_OTHER_TITLES.fullmatch(fold(cell))) for cell in cells[:100]) > 1


def groups(cells: Sequence[str]) -> dict[int, str]:
    """Return titles such as Table 1 and Table 2 by column, or {} if this is not such a header."""
    titles = {i: fold(cell).rstrip(":") for i, cell in enumerate(cells[:100]) if cell}
    found = {i: cells[i] for i, t in titles.items() if _GROUP.fullmatch(t) or heading_answer(t)}
    rest = (title for i, title in titles.items() if i not in found)
    is_titles = all(title == "#" or _OTHER_TITLES.fullmatch(title) for title in rest)
    return found if is_titles and len(set(found.values())) > 1 else {}


def with_suffixes_joined(row: Row) -> Row:
    """Rejoin a name such as "John Smith, Jr." that was split at its comma."""
    cells: list[str] = []
    for cell in row.cells:
        if cells and re.fullmatch(SUFFIX, cell) and f", {cell}" in row.source:
            cells[-1] += f", {cell}"
        else:
            cells.append(cell)
    return row._replace(cells=tuple(cells))


def columns_of_answers(rows: Sequence[Row], top: int, columns: Columns) -> list[int]:
    """Return the RSVP column, or else every column of yes and no that is not about money."""
    titles = rows[top] if top >= 0 else Row(0, (), "")
    body, found = rows[top + 1 :][:_SAMPLE], []
    at = columns.get("coming", -1)
    if at >= 0 and fold(titles.cell(at)) != "status" and any(r.cell(at) for r in rows[top + 1 :]):
        return [at]
    for i in sorted(set(range(20)) - set(roles(columns).keys())):
        cells = [row.cell(i) for row in body if row.cell(i)]
        yeses, others = sum(map(is_yes, cells)), sum(map(is_unsure, cells))
        is_answers = yeses and 2 * (yeses + others) >= len(cells)
        is_flags = top >= 0 and set(cells) == {"0", "1"}
        if (is_answers or is_flags) and not _MONEY.search(fold_key(titles.cell(i))):
            found.append(i)
    return found


def columns_of_people(rows: Sequence[Row]) -> set[int]:
    """Return the untitled columns that look like names."""
    found, rows = set(), rows[:_SAMPLE]
    for i in range(min(20, max(len(row.cells) for row in rows))):
        cells = [row.cells[i] for row in rows if row.cell(i)]
        names = {
            cell
            for cell in cells
            if could_be_name(cell)
            and all(word[0].isupper() for word in (cell, cell.split()[-1]))
            and not re.search(r"[\d@]", cell)
        }
        if 3 * len(names) > 2 * len(cells):
            found.add(i)
    return found


def could_be_name(cell: str) -> bool:
    text = fold(cell)
    letters = sum(map(str.isalpha, text))
    mostly_letters = letters > 2 * sum(map(str.isdigit, text)) - 2 and letters > 0
    is_position = re.fullmatch(
        r"(?:table|seat|tisch|mesa) ?\d+|\d+(?:st|nd|rd|th)(?: place)?", text
    )
    return mostly_letters and not (
        _NOT_A_NAME.fullmatch(text) or is_position or EMAIL.fullmatch(text)
    )


def infer(rows: Sequence[Row]) -> Columns:
    rows = rows[:_SAMPLE]
    filled = Counter(
        i for row in rows for i, cell in enumerate(row.cells[:20]) if could_be_name(cell)
    )
    if not filled:
        return {}
    first = min(i for i, count in filled.items() if 2 * count > max(filled.values()))
    pairs = [row.cells[first : first + 2] for row in rows if len(row.cells) > first + 1]
    is_paired = 2 * filled[first + 1] > filled[first]
    is_varied = 2 * len({second for _, second in pairs if "@" not in second}) > len(pairs)
    if not (is_paired and is_varied and 2 * sum(" " not in one for one, _ in pairs) > len(pairs)):
        return {"name": first}
    if 2 * sum(", " in row.source for row in rows) > len(pairs):
        return {"last": first, "first": first + 1}
    return {"first": first, "last": first + 1}


def roles(columns: Columns) -> dict[int, str]:
    """Return the columns that make up a name, each as a grid's "name", "first" or "last"."""
    parts: dict[int, str] = {columns[key]: key for key in ("first", "last") if key in columns}
    whole = [columns[key] for key in ("full", "name", "player", "nickname") if key in columns]
    return parts if len(parts) == 2 or not whole else {whole[0]: "name"}


def name_in(row: Row, columns: Columns) -> str:
    cells = {key: row.cell(i)[:MAX_CELL_LENGTH] for key, i in columns.items()}
    parts = f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    parts = re.sub(rf"(, {SUFFIX})( .+)", r"\2\1", parts)
    whole = cells.get("full") or cells.get("name") or cells.get("player", "")
    if parts and not could_be_name(whole):  # a member's number
        whole = ""
    if "apelido" in cells and " " not in whole and "last" not in cells:
        whole = f"{whole or parts} {cells['apelido']}".strip()
    return whole or parts or cells.get("nickname", "")
