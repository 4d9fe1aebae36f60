"""Parse the length of a level or break from a cell, from running times, or from a note."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poker.files.matching import any_of
from poker.files.structures import headers, tokens, words

_LONGEST_LEVEL = 240
_DAY = 24 * 60
_ABOUT_LEVELS = any_of(
    rf"{words.LEVEL}|{words.BLINDS}|(?:level|blind|runden|stufen)(?:dauer|zeit|lange)"
)
_ABOUT_LENGTH = any_of(
    rf"length|duration|time|[a-z]*dauer|duree|duracion|duracao|tempo|{words.MINUTES}|{words.SECONDS}"
)
_ABOUT_OTHERS = any_of(r"reg[a-z]*|re-?buys?|late|total|add-?ons?|clock|estimated")
_EACH = r"each|apiece|all|every|per|throughout|je(?:weils)?|pro|chacun|chaque|par|cada(?: uno?)?"
_SHARED = re.compile(rf"(?<![a-z])(?:{_EACH}) @|@\.? (?:{_EACH}|levels|rounds|blinds)(?![a-z])")
_OUTRIGHT = re.compile(  # "20 minute levels", but not "15-20 minute levels"
    rf"(?<![\d.:/-])(?<!to )(?<!or )\d{{1,3}}[ -]?(?:{words.MINUTES})"
    rf"(?=\.? (?:{words.LEVEL}|{words.BLINDS})\b)"
)
_WHOLE_NIGHT = re.compile(rf"\b\d(?: ?- ?| to )\d ?(?:{words.HOURS})\b(?: (?:in )?total)?")
_BARE = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[.,']\d{3}){1,2}|\d{1,9})(?:[.,](?P<fraction>\d{1,20}))?"
    r"(?P<seconds> ?s)?"
)
_RANGE = re.compile(
    rf"(?:{words.LEVEL}) (?P<low>\d{{1,3}})"
    r"(?: ?(?:-|to|bis|a|al|through) ?(?P<high>\d{1,3})|\+| on(?:wards?)?\b| and up)"
    rf"|(?P<word>after|from|(?:start[a-z]*|begin[a-z]*) (?:at|in|from)|ab|until|through) "
    rf"(?:{words.LEVEL}) (?P<edge>\d{{1,3}})(?!\d| ?(?:-|to) ?\d)"
    rf"|first (?P<count>\d\d? )?(?:level|round)(?(count)s)\b"
    rf"|^(?:level|round) (?P<only>\d{{1,3}}) (?:is|lasts)\b"
)
_CLAUSE_END = re.compile(
    r"[,.] (?:; )?| [/|-] (?=\D)| and (?!up)|(?<=[a-z]); | (?=then )"
    r"|(?:(?<=min)|(?<=mins)|(?<=tes)) \("
)
_PARTIAL = any_of("first|last|final|after|then|later|until(?! the end)|heads[ -]?up")


class StatedLength(NamedTuple):
    minutes: int
    doubt: str
    of_breaks: bool
    levels: range | None
    is_partial: bool  # It is about some of the levels, and does not say which by number.


def read_length(text: str, unit: float | None, counts_down: bool = False) -> tuple[int | None, str]:
    """Return the minutes, and a question if they are in doubt.

    `counts_down` means that the column's other times are minutes and seconds, such as 20:00.
    """
    if words.NOTHING.fullmatch(text):
        return None, ""
    if span := tokens.SPAN.match(text):
        return _gap(_clock_minutes(span[1]), _clock_minutes(span[2])), ""
    if clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?(?: ?(?:h|min|am))?", text):
        first, second = int(clock[1]), int(clock[2])
        minutes = 60 * (0 if text.endswith("am") and first == 12 else first) + second
        # Excel makes 25:00:00 of a typed 25:00.
        if minutes > _LONGEST_LEVEL if clock[3] else first > 2 or (first and counts_down):
            return first, f'Is "{text}" {first} minutes?' if second else ""
        return minutes or None, ""
    found = {_minutes(stated) for stated in tokens.LENGTH.finditer(text.removeprefix("pt"))}
    if bare := _BARE.fullmatch(text):
        unit = 1 / 60 if bare["seconds"] else unit
        figure = float(re.sub(r"\D", "", bare["whole"]) + "." + (bare["fraction"] or ""))
        if unit is None and figure > _LONGEST_LEVEL:
            guess = figure / (60_000 if figure >= 60_000 else 60)
            doubt = f"Is the length of {text} in seconds or minutes? It may be {guess:g} minutes."
            return round(guess) if guess <= _DAY else None, doubt
        found = {figure * (unit or 1)}
    if len(found) != 1 or re.search(r"\d ?(?:[-/]|to|or) ?\d|\bor \d", text):
        return None, f'"{text[:30]}" is not one length. How many minutes is it?'
    length = found.pop()
    doubt = f'"{text[:30]}" is not whole minutes within a day. How many minutes is it?'
    if length > _DAY:
        return None, doubt
    return round(length) or None, doubt if abs(length - round(length)) > 0.01 else ""


def _minutes(stated: re.Match[str]) -> float:
    units = {"hours": 60, "more": 1, "minutes": 1, "seconds": 1 / 60}
    return sum(float((stated[unit] or "0").replace(",", ".")) * units[unit] for unit in units)


def _clock_minutes(text: str) -> int | None:
    """Return a time as minutes since midnight, or since the start of play."""
    found = re.match(r"(\d{1,4})(?: ?[:h.] ?(\d\d))?(?::\d\d)? ?(h|[ap]\.?m)?", text)
    if not found or (found[2] is None and not found[3]):
        return int(found[1]) if found else None
    hours = int(found[1])
    if found[3] and found[3] != "h":
        hours = hours % 12 + 12 * found[3].startswith("p")
    return 60 * hours + int(found[2] or 0)


def _gap(start: int | None, end: int | None) -> int | None:
    gap = 0 if start is None or end is None else (end - start) % 720  # on a 12-hour clock too
    return gap if 0 < gap <= _LONGEST_LEVEL else None


def is_running(texts: Sequence[str]) -> bool:
    """Return whether these times always increase, apart from passing noon or midnight once."""
    times = [time for text in texts if (time := _clock_minutes(text)) is not None]
    steps = [later - earlier for earlier, later in itertools.pairwise(times)]
    if len(steps) > 2 and steps.count(0) == 1 and times[0] >= 300 and any(t % 60 for t in times):
        steps.remove(0)  # A break may show the time at which it ends.
    back = [step for step in steps if step <= 0]
    if not steps or len(back) > 1 or (back and not 0 < back[0] % 720 <= 180):
        return False
    if all(":" in text for text in texts) and len(times) < 6 and not any(t % 60 for t in times):
        return times[0] == 0 or set(steps) == {60}  # 15:00, 20:00 are lengths
    long_rise = len(times) > 3 and times[-1] > 60
    return times[0] == 0 or times[0] >= 300 or long_rise or steps[:2] == [times[0]] * 2


def from_running_times(times: Sequence[str], title: str) -> Iterator[int | None]:
    """Yield each period's length, from the times at which it and its neighbours start or end."""
    marks = [_clock_minutes(time) for time in times]
    ends = bool(re.search(r"\b(?:ends?|ende|fin|fim)\b", title)) or 0 < (marks[0] or 0) <= 60
    first = [0 if (marks[0] or 0) <= _LONGEST_LEVEL else None]
    edges = [*first, *marks] if ends else [*marks, None]
    for time, pair in zip(times, itertools.pairwise(edges), strict=True):
        span = re.fullmatch(r"(.{4,12}?) ?(?:-|to) ?(\d.{3,12})", time)
        yield _gap(*map(_clock_minutes, span.groups())) if span else _gap(*pair)


def gap_between(earlier: str, later: str) -> int | None:
    """Return the minutes between two ranges such as 0:40-1:00 and 1:10-1:30, if there are any."""
    first, second = tokens.SPAN.match(earlier), tokens.SPAN.match(later)
    return _gap(_clock_minutes(first[2]), _clock_minutes(second[1])) if first and second else None


def stated_lengths(text: str) -> Iterator[StatedLength]:
    """Yield the lengths stated in a note such as "levels 1-6 are 20 minutes, breaks 10 minutes"."""
    for clause in _clauses(text):
        of_breaks, rest = bool(words.BREAK.search(clause)), _RANGE.sub(" ", clause)
        outright = None if of_breaks else _OUTRIGHT.search(rest)
        is_bare = re.fullmatch(rf"\W*(?:{_SHARED.pattern})\W*", _with_lengths_masked(clause))
        is_about = of_breaks or is_bare or _ABOUT_LEVELS.search(clause)
        if not outright and (not is_about or _ABOUT_OTHERS.search(clause)):
            continue
        setting = re.fullmatch(r"([^\d]+)[;:=] ?(\d[\d:]{0,8})", rest)
        if length := outright or tokens.ROUGH_LENGTH.search(rest) or tokens.LENGTH.search(rest):
            others = tokens.LENGTH.search(rest, length.end()) if not outright else None
            text = length[0] + (f" or {others[0]}" if others and not others["hours"] else "")
            minutes, doubt = read_length(text, None)
        elif setting and _ABOUT_LENGTH.search(setting[1]):
            minutes, doubt = read_length(setting[2], headers.unit_of(setting[1]))
        else:
            continue
        if minutes and minutes <= _LONGEST_LEVEL:
            levels = None if of_breaks and "after" in clause else levels_named(clause)
            is_partial = not of_breaks and bool(_PARTIAL.search(clause))
            yield StatedLength(minutes, doubt, of_breaks, levels, is_partial)


def mentioned_minutes(text: str) -> Iterator[float]:
    """Yield every length in a note that could be a level's, however the note is worded."""
    for clause in _clauses(text):
        if not words.BREAK.search(clause) and not _ABOUT_OTHERS.search(clause):
            found = tokens.LENGTH.finditer(clause)
            yield from (_minutes(length) for length in found if length["minutes"])
            bare = re.fullmatch(r"\W*(?:[a-z]+ ){0,2}([1-9]\d)\W*", _RANGE.sub("", clause))
            if bare and _RANGE.search(clause):  # "15 after level 6"
                yield int(bare[1])


def levels_named(text: str) -> range | None:
    """Return the numbers of the levels in "levels 1-6", "after level 2" or "first 3 levels"."""
    if not (found := _RANGE.search(text)):
        return None
    if found["low"]:
        return range(int(found["low"]), int(found["high"] or 9_999) + 1)
    if found["only"]:
        return range(int(found["only"]), int(found["only"]) + 1)
    if found["word"] in (None, "until", "through"):
        return range(1, int(found["edge"] or found["count"] or 1) + 1)
    return range(int(found["edge"]) + (found["word"] == "after"), 9_999)


def _clauses(text: str) -> list[str]:
    text = words.AFTER_BREAK.sub("later", _WHOLE_NIGHT.sub("", text))
    # The comma in "after level 2, levels are 15 minutes" does not end the clause.
    text = re.sub(rf"^((?:after|from) (?:{words.LEVEL}) \d+|later)(?:,| ;)", r"\1", text)
    # A comma may also have cut the note into cells.
    text = re.sub(rf"(\d ?(?:{words.MINUTES})[a-z ]{{0,20}}) ; (?=\d|then|after)", r"\1, ", text)
    return _CLAUSE_END.split(text)[:8]


def is_shared(text: str) -> bool:
    """Return whether a level's length also applies to others, as in "20 minutes each"."""
    return bool(_SHARED.search(_with_lengths_masked(text)))


def _with_lengths_masked(text: str) -> str:
    return tokens.LENGTH.sub("@", text.replace("@", ""))
