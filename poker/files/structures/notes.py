"""Apply the lengths that notes give to the levels, and ask about what notes say beyond that."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poker.files.matching import any_of
from poker.files.structures import headers, lengths, tokens, words
from poker.files.structures.drafts import Reading
from poker.files.structures.tokens import Role

_ABOUT_LEVELS = any_of(
    rf"{words.LEVEL}|{words.BLINDS}|(?:level|blind|runden|stufen)(?:dauer|zeit|lange)"
)
_ABOUT_OTHERS = any_of(r"reg[a-z]*|re-?buys?|late|total|add-?ons?|clock|estimated")
_VAGUE = any_of(rf"(?:first|last)(?! @| hour)|final|until(?! the)|heads.?up|(?:{words.LEVEL}) \d+")
_LATER = any_of("after|then|later")
_EACH = r"each|apiece|all|every|per|throughout|je(?:weils)?|pro|chacun|chaque|par|cada(?: uno?)?"
_SHARED = any_of(rf"(?:{_EACH}) @|@\.? (?:{_EACH}|levels|rounds|blinds)")  # @ is a length.
_OUTRIGHT = any_of(rf"@\.? (?:{words.LEVEL}|{words.BLINDS})")
_WHOLE_NIGHT = re.compile(rf"\b\d(?: ?- ?| to )\d ?(?:{words.HOURS})\b(?: (?:in )?total)?")
_RANGE = re.compile(
    rf"(?:{words.LEVEL}) (?P<low>\d{{1,3}})"
    r"(?: ?(?:-|to|bis|a|al|through) ?(?P<high>\d{1,3})(?!\d| ?min)|\+| on(?:wards?)?\b| and up)"
    rf"|(?:(?P<after>after)|from|ab) (?:{words.LEVEL}) (?P<edge>\d{{1,3}})(?!\d| ?(?:-|to) ?\d)"
)
_CLAUSE_END = re.compile(
    r"[,.] (?:; )?| [/|-] (?=\D)| and (?!up)|(?<=[a-z]); | (?=then |with )"
    r"|(?:(?<=min)|(?<=mins)|(?<=tes)) \("
)
_NO_ANTE = re.compile(
    rf"\b(?:no|not|without|ohne|keine?|sans|sin|sem)\b[a-z ]{{0,12}}(?:{words.ANTE})"
    rf"|(?:{words.ANTE})(?: type)?\W*(?:-(?! ?\w)|(?:0|none|no|false|off|n/a)\b)"
)
_BREAKS_DUE = re.compile(rf"(?!.*\bno break)(?=.*{words.BREAK.pattern}).*(?:@|every|after)")
_AND_SO_ON = re.compile(r"and so on|(?:then|after that).*doubl|doubl.*(?:thereafter|after that)")


class Statement(NamedTuple):
    minutes: int | None
    doubt: str
    kind: str  # "level", "break", or "" if it is not clear what the length is for
    levels: range | None = None
    is_later: bool = False  # It is only for the levels below it.


def statements(text: str) -> Iterator[Statement]:
    """Yield the lengths in a note such as "levels 1-6 are 20 minutes, breaks 10 minutes"."""
    text = words.AFTER_BREAK.sub("later", _WHOLE_NIGHT.sub("", text))
    text = re.sub(r"every half(?: an)?[ -]hour", "every 30 minutes", text)
    # The comma in "after level 2, levels are 15 minutes" does not end the clause.
    text = re.sub(rf"^((?:after|from) (?:{words.LEVEL}) \d+)(?:,| ;)", r"\1", text)
    # A comma may also have cut the note into cells.
    text = re.sub(rf"(\d ?(?:{words.MINUTES})[a-z ]{{0,20}}) ; (?=\d|then|after)", r"\1, ", text)
    yield from filter(None, map(_statement, _CLAUSE_END.split(text)[:8]))


def _statement(clause: str) -> Statement | None:
    levels, rest = _levels_named(clause), _RANGE.sub(" ", clause)
    masked = _masked(rest).strip("(). ")
    if _OUTRIGHT.search(masked):
        kind = "level"
    elif _ABOUT_OTHERS.search(clause):
        return None
    elif words.BREAK.search(clause):
        kind = "break"
    else:
        kind = "level" if _ABOUT_LEVELS.search(clause) or _SHARED.fullmatch(masked) else ""
    if kind == "level" and _VAGUE.search(masked):
        kind = ""  # It is about some of the levels, and does not give their numbers.
    found = [*tokens.ROUGH_LENGTH.finditer(rest)] or [*tokens.LENGTH.finditer(rest)]
    said = [length[0] for length in found if "m" in length[0] or (kind and len(found) == 1)]
    setting = re.fullmatch(r"(\D+)[;:=] ?(\d[\d:]{0,8})", rest)
    if said:
        length = lengths.read_length(" or ".join(dict.fromkeys(said)), None)
        return Statement(*length, kind, levels, kind == "level" and bool(_LATER.search(rest)))
    if setting and kind and words.DURATION.search(setting[1]):
        return Statement(*lengths.read_length(setting[2], headers.unit_of(setting[1])), kind)
    bare = re.fullmatch(r"\W*(?:[a-z]+ ){0,2}([1-9]\d)\W*", rest)  # "15 after level 6"
    return Statement(int(bare[1]), "", "") if bare and levels else None


def _levels_named(text: str) -> range | None:
    """Return the numbers of the levels in "levels 1-6", "levels 7+" or "after level 2"."""
    if not (found := _RANGE.search(text)):
        return None
    first = int(found["low"] or found["edge"]) + bool(found["after"])
    return range(first, int(found["high"] or 9_999) + 1)


def _masked(text: str) -> str:
    return tokens.LENGTH.sub("@", text.replace("@", ""))


def apply_lengths(rows: list[Reading]) -> None:
    """Give each level or break that has no length the one that the nearest note gives it."""
    said = [list(_said_by(rows, i)) for i in range(len(rows))]
    stated = [s for found in said for s in found]
    ranged = [s for s in stated if s.levels and s.kind == "level"][:50]
    usual = {
        s.kind: s for s in reversed(stated) if s.kind == "break" or not (s.levels or s.is_later)
    }
    levels = [i for i, (_, line) in enumerate(rows) if line.kind == "level"]
    numbers = {i: number for number, i in enumerate(levels, 1)}
    # Lengths either head their levels or follow them, and the first one shows which.
    first = next((i for i, found in enumerate(said) if usual.get("level") in found), 0)
    for i in sorted(range(len(rows)), reverse=bool(levels) and first > levels[0]):
        usual |= {s.kind: s for s in reversed(said[i]) if not s.levels}
        line = rows[i].line
        own = (s for s in ranged if numbers.get(i, 0) in (s.levels or ()))
        if line.minutes is None and (statement := next(own, usual.get(line.kind))):
            line.minutes = statement.minutes
            line.ask(statement.doubt)
    used = {rows[i].line.minutes for i in levels}
    for (_, line), found in zip(rows, said, strict=True):
        for unused in (s for s in found if s.kind != "break" and s.minutes not in used - {None}):
            line.ask(unused.doubt or f"No level was given {unused.minutes} minutes. Should any be?")


def _said_by(rows: list[Reading], i: int) -> Iterator[Statement]:
    """A level speaks for others if it says "20 minutes each", or ends a line of several levels."""
    draft, line = rows[i]
    if line.kind == "skipped" and not line.doubt:
        yield from (s for s in statements(draft.note) if s.minutes or s.doubt)
    elif line.kind == "level" and line.minutes:
        ends_line = i and (rows[i - 1].line.row, rows[i - 1].line.minutes) == (line.row, None)
        if ends_line or _SHARED.search(_masked(draft.text)):
            yield Statement(line.minutes, "", "level")


def ask_about_the_rest(rows: list[Reading]) -> None:
    """Ask about antes, breaks and levels that are only described in words."""
    has_antes = any(line.ante for _, line in rows)
    has_breaks = any(line.kind == "break" for _, line in rows)
    for draft, line in rows:
        is_note = line.kind == "skipped" and not draft.is_header
        said = words.AFTER_BREAK.sub("", _masked(draft.note)) if is_note and not has_breaks else ""
        if _BREAKS_DUE.match(said):
            line.ask("This row speaks of a break, but none was added. Should there be any?")
        if line.kind == "skipped" and _AND_SO_ON.search(draft.note):
            line.ask("This row describes more levels, which were not added. What are they?")
        if draft.is_header or not words.ANY_ANTE.search(draft.note) or _NO_ANTE.search(draft.note):
            continue
        if line.kind == "level" and not line.ante and not draft[Role.ANTE]:
            line.ask("This row speaks of an ante, but gives none. What is it?")
        elif line.kind != "level" and not has_antes:
            line.ask("No level was given an ante. Should any have one?")
