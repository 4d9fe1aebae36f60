"""Parse the length of a level or break from a cell, from running times, or from a note."""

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
_BARE = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[.,']\d{3}){1,2}|\d{1,9})(?:[.,](?P<fraction>\d{1,20}))?"
    r"(?P<seconds> ?s)?"
)
_RANGE = re.compile(
    rf"(?:{words.LEVEL}) (\d{{1,3}})(?: ?(?:-|to|bis|a|al|through) ?(\d{{1,3}})|(\+| on| and up))"
)


class StatedLength(NamedTuple):
    minutes: int
    doubt: str
    of_breaks: bool
    levels: range | None


def read_length(
    text: str, unit: float | None, *, counts_down: bool = False
) -> tuple[int | None, str]:
    """Return the minutes, and a question if they are in doubt.

    `counts_down` means that the column's other times are minutes and seconds, such as 20:00.
    """
    if words.NOTHING.fullmatch(text):
        return None, ""
    doubt = ""
    if clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?(?: ?(?:h|min|am))?", text):
        first, second = int(clock[1]), int(clock[2])
        if clock[3] is not None:
            minutes = 60 * (0 if text.endswith("am") and first == 12 else first) + second
            if minutes > _LONGEST_LEVEL:
                # Excel makes 25:00:00 of a typed 25:00.
                minutes, doubt = first, f'Is "{text}" {first} minutes?' if second else ""
        elif first > 2 or (first and counts_down):
            minutes = first
            doubt = f'Is "{text}" {first} minutes?' if second else ""
        else:
            minutes = 60 * first + second
        return minutes or None, doubt
    length = tokens.stated_minutes(text.removeprefix("pt"))
    if length is None and (bare := _BARE.fullmatch(text)):
        unit = 1 / 60 if bare["seconds"] else unit
        figure = float(re.sub(r"\D", "", bare["whole"]) + "." + (bare["fraction"] or ""))
        length = figure * (unit or 1)
        if unit is None and figure > _LONGEST_LEVEL:
            length = figure / (60_000 if figure >= 60_000 else 60)
            doubt = f"Is the length of {text} in seconds or minutes? It may be {length:g} minutes."
    if length is None:
        return None, f'"{text[:30]}" is not a length. How many minutes is it?'
    if not doubt and (abs(length - round(length)) > 0.01 or length > _DAY):
        doubt = f'"{text[:30]}" is not whole minutes within a day. How many minutes is it?'
    return (round(length) or None) if length <= _DAY else None, doubt


def from_running_times(times: Sequence[str], title: str) -> list[int | None]:
    """Return each period's length, from the times at which it and its neighbours start or end."""
    marks = [tokens.clock_minutes(time) for time in times]
    ends = bool(re.search(r"\b(?:ends?|ende|fin|fim)\b", title)) or 0 < (marks[0] or 0) <= 60
    first = [0 if (marks[0] or 0) <= _LONGEST_LEVEL else None]
    edges = [*first, *marks] if ends else [*marks, None]
    lengths: list[int | None] = []
    for i, time in enumerate(times):
        start, end = edges[i : i + 2]
        if span := re.fullmatch(r"(.{4,12}?) ?(?:-|to) ?(\d.{3,12})", time):
            start, end = tokens.clock_minutes(span[1]), tokens.clock_minutes(span[2])
        gap = 0 if start is None or end is None else (end - start) % 720  # on a 12-hour clock too
        lengths.append(gap if 0 < gap <= _LONGEST_LEVEL else None)
    return lengths


def stated_lengths(text: str) -> Iterator[StatedLength]:
    """Yield the lengths stated in a note such as "levels 1-6 are 20 minutes, breaks 10 minutes"."""
    for clause in re.split(r"[,.] | [/|-] (?=\D)| and (?!up)|(?<=[a-z]); ", text)[:8]:
        of_breaks = bool(words.BREAK.search(clause))
        if _ABOUT_OTHERS.search(clause) and len(tokens.LENGTH.findall(clause)) == 1:
            clause = next((c for c in clause.split(" ; ") if _states_level_length(c)), "")
        is_bare = re.fullmatch(
            rf"\W*(?:(?:{_EACH}) @|@\.? (?:{_EACH}))\W*", _with_lengths_masked(clause)
        )
        if not (of_breaks or is_bare or _ABOUT_LEVELS.search(clause)):
            continue
        span = _RANGE.search(clause)
        rest = clause.replace(span[0], " ") if span else clause
        setting = re.fullmatch(r"([^\d]+)[;:=] ?(\d[\d:]{0,8})", rest)
        if length := tokens.LENGTH.search(rest):
            minutes, doubt = read_length(length[0], None)
        elif setting and _ABOUT_LENGTH.search(setting[1]):
            minutes, doubt = read_length(setting[2], headers.unit_of(setting[1]))
        else:
            continue
        if minutes and minutes <= _LONGEST_LEVEL:
            levels = range(int(span[1]), int(span[2] or 9_999) + 1) if span else None
            yield StatedLength(minutes, doubt, of_breaks, levels)


def is_shared(text: str) -> bool:
    """Return whether a level's length also applies to others, as in "20 minutes each"."""
    return bool(_SHARED.search(_with_lengths_masked(text)))


def _with_lengths_masked(text: str) -> str:
    return tokens.LENGTH.sub("@", text.replace("@", ""))


def _states_level_length(clause: str) -> bool:
    """Return whether the clause says outright how long levels are, as in "20 minute levels"."""
    return bool(re.search(rf"(?:{words.MINUTES}) (?:{words.LEVEL}|{words.BLINDS})\b", clause))
