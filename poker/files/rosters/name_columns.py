"""Find a table's header, and what each column holds, from its title or from its contents."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from poker.files.matching import any_of, fold, fold_key
from poker.files.names import unmarked
from poker.files.rosters.answers import clear_answer, heading_answer, is_unsure
from poker.files.rosters.name_text import could_be_name
from poker.files.rows import Row

Roles = dict[int, str]  # by column

NAME_ROLES = ("name", "first", "last")
NO_HEADER = Row(0, (), "")
SAMPLE = 300  # rows, which are enough to tell what a column holds
_TITLES = {
    "email": any_of(r"e-?mail|mail|courriel|correo"),
    "": any_of(
        r"id|team|club|table|number|no|nr|count|file|event|tournament|league|phone|[a-z]{0,12}#$"
    ),
    "full": any_of(
        r"full ?name|(?:first|vor)\W{0,2} ?(?:and|und|&) .*name|last, first|nombre y apellidos?"
        r"|(?:nombre|nome) completo|nome e sobrenome|nom complet|nom (?:et )?prenom"
        r"|prenom (?:et )?nom"
    ),
    "nickname": any_of(
        r"nick ?(?:name)?|alias|handle|spitzname|pseudo|surnom|apodo|alcunha|user ?name|screen name"
    ),
    "first": any_of(
        r"first ?(?:name)?|given ?(?:name)?|forename|fname|vorname|prenom|primeiro nome"
    ),
    "last": any_of(
        r"last ?name|last$|surname|family|lname|nachname|familienname|nom de famille|apellidos?"
        r"|sobrenome|ultimo nome"
    ),
    "apelido": any_of("apelido"),
    "name": any_of(r"names?|noms?|nombres?|nomes?|^姓名|^名前|^이름|^имя"),
    "player": any_of(
        r"players?|spieler(?:in|name)?|teilnehmer|joueurs?|jugador(?:es)?|jogador(?:es)?"
        r"|participante?s?|entrants?|members?|guests?|attendees?|who"
    ),
    "coming": any_of(
        r"rsvp|attending|coming|playing|going|zusage|respon[sd]e|reply|answer|attend(?:ance)?"
        r"|make it"
    ),
    "status": any_of("status"),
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
MONEY = any_of(
    r"paid|pay(?:ment)?|fees?|dues|owes|cash|buy-? ?in|re-?buys?|add-? ?ons?|bount(?:y|ies)"
    r"|bezahlt|paye|pag(?:ad)?o"
)


def find_header(rows: Sequence[Row]) -> Row:
    """Return the likeliest header with a column of names, or `NO_HEADER`."""
    headers = [row for row in rows[:5] if groups(row)] or list(filter(is_header, rows[:40]))
    return max(headers, key=lambda r: (len(r.cells) > 1, len(_kinds(r))), default=NO_HEADER)


def is_header(row: Row) -> bool:
    """Return whether a row titles a column of names, and is not a setting such as "Players, 12"."""
    titles, start = [fold_key(cell) for cell in row.cells[:100]], row.source[:20]
    named = [i for kind, i in _kinds(row).items() if kind not in ("email", "coming", "status")]
    return (
        any(_is_title(titles[i]) for i in named)
        and not any(re.fullmatch(r"\W?\d[\d.,]*", title) for title in titles[: max(named) + 2])
        and not any("@" in title for title in titles)
        and unmarked(start) == " ".join(start.split())
    )


def kind_of(title: str, kinds: Mapping[str, re.Pattern[str]]) -> str:
    """Return the first kind of column whose words are in the title, or ""."""
    folded = fold_key(title)
    return next((kind for kind, words in kinds.items() if words.search(folded)), "")


def _kinds(header: Row) -> dict[str, int]:
    """Return the first column of each kind."""
    found = [(kind_of(cell, _TITLES), i) for i, cell in enumerate(header.cells[:100])]
    return {kind: i for kind, i in reversed(found) if kind}


def _is_title(title: str) -> bool:
    """Return whether this is a column's title and not a person, such as Nick or Gary Player."""
    rest = title.partition("(")[0]
    for pattern in (*_TITLES.values(), _FILLERS):
        rest = pattern.sub("", rest)
    return title != "nick" and (title.endswith("?") or not re.search(r"\w", rest))


def is_other_header(row: Row) -> bool:
    """Return whether a row has titles such as Paid and Seat, although none for the names."""
    return sum(bool(_OTHER_TITLES.fullmatch(fold(cell))) for cell in row.cells[:100]) > 1


def groups(row: Row) -> list[int]:
    """Return the columns with titles such as Table 1 and Table 2, if the row is such a header."""
    titles = {i: fold(cell).rstrip(":") for i, cell in enumerate(row.cells[:100]) if cell}
    rest = {i: t for i, t in titles.items() if t != "#" and not _OTHER_TITLES.fullmatch(t)}
    are_groups = all(_GROUP.fullmatch(title) or heading_answer(title) for title in rest.values())
    return list(rest) if row.number and are_groups and len(set(rest.values())) > 1 else []


def roles(header: Row, body: Sequence[Row]) -> Roles:
    """Return the grid's role for each column that holds names, addresses or answers."""
    if columns := groups(header):
        return dict.fromkeys(columns, "name")
    found = _titled(header, body) if header.cells else _untitled(body[:SAMPLE])
    at = _kinds(header).get("coming")
    if at is not None and any(row.cell(at) for row in body):
        return found | {at: "coming"}
    return {i: "coming" for i in range(20) if _holds_answers(header, body[:SAMPLE], i)} | found


def _titled(header: Row, body: Sequence[Row]) -> Roles:
    kinds = _kinds(header)
    if "apelido" in kinds:  # a surname in Portugal, and a nickname beside a whole name in Brazil
        is_whole = 2 * sum(" " in row.cell(kinds.get("name", 0)) for row in body) > len(body)
        kinds.setdefault("nickname" if is_whole or "last" in kinds else "last", kinds["apelido"])
    if "name" in kinds and ("first" in kinds) != ("last" in kinds):
        # Name is the surname beside Vorname, and Nombre the first name beside Apellido.
        kinds["last" if "first" in kinds else "first"] = kinds.pop("name")
    found = {i: kind for kind, i in kinds.items() if kind in ("email", "nickname")}
    parts = {i: kind for kind, i in kinds.items() if kind in ("first", "last")}
    whole = [header.cells[kinds[k]] for k in ("full", "name", "player", "nickname") if k in kinds]
    has_name = "full" in kinds or ("name" in kinds and _is_title(fold_key(whole[0])))
    if not whole or (len(parts) == 2 and not has_name):
        return found | parts
    return found | {i: "name" for i, title in enumerate(header.cells[:100]) if title == whole[0]}


def _untitled(rows: Sequence[Row]) -> Roles:
    """Take the first column of words. Single words are joined to those in the next column."""
    filled = Counter(i for row in rows for i, c in enumerate(row.cells[:20]) if could_be_name(c))
    if not filled:
        return {}
    first = min(i for i, count in filled.items() if 2 * count > max(filled.values()))
    pairs = [row.cells[first : first + 2] for row in rows if len(row.cells) > first + 1]
    is_paired = 2 * filled[first + 1] > filled[first]
    is_varied = 2 * len({second for _, second in pairs if "@" not in second}) > len(pairs)
    if not (is_paired and is_varied and 2 * sum(" " not in one for one, _ in pairs) > len(pairs)):
        return {first: "name"}
    if 2 * sum(", " in row.source for row in rows) > len(pairs):
        return {first: "last", first + 1: "first"}
    return {first: "first", first + 1: "last"}


def _holds_answers(header: Row, body: Sequence[Row], column: int) -> bool:
    """Return whether a column is mostly yes and no, and is not about money."""
    cells = [row.cell(column) for row in body if row.cell(column)]
    yeses = sum(clear_answer(c) == "yes" or fold(c) in ("true", "x", "available") for c in cells)
    is_answers = yeses > 0 and 2 * (yeses + sum(map(is_unsure, cells))) >= len(cells)
    is_flags = bool(header.cells) and set(cells) == {"0", "1"}
    return (is_answers or is_flags) and not MONEY.search(fold_key(header.cell(column)))


def columns_of_people(rows: Sequence[Row]) -> set[int]:
    """Return the untitled columns that look like names."""
    found = set()
    for i in range(20):
        cells = [row.cells[i] for row in rows[:SAMPLE] if row.cell(i)]
        names = {c for c in cells if is_capitalised(c) and not re.search(r"[\d@]", c)}
        if 3 * len(names) > 2 * len(cells):
            found.add(i)
    return found


def is_capitalised(text: str) -> bool:
    """Return whether a text could be a name, and starts and ends with a capitalised word."""
    return could_be_name(text) and text[0].isupper() and text.split()[-1][0].isupper()
