"""Parse the length of a level or break from a cell, and the times of a running clock."""

import re
from collections.abc import Sequence
from itertools import pairwise

from poker.figures import decimal
from poker.files.structures import tokens, words

LONGEST_LEVEL = 240
_DAY = 24 * 60
_BARE = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[.,']\d{3}){1,2}|\d{1,9})(?:[.,](?P<fraction>\d{1,20}))?"
    r"(?P<seconds> ?s)?"
)
_UNITS = {"hours": 60, "more": 1, "minutes": 1, "seconds": 1 / 60}


def read_length(text: str, unit: float | None, counts_down: bool = False) -> tuple[int | None, str]:
    """Return the minutes, and a question if they are in doubt.

    `counts_down` means that the column's other times are minutes and seconds, such as 20:00.
    """
    if words.NOTHING.fullmatch(text):
        return None, ""
    if clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?(?: ?(?:h|min|am))?", text):
        first, second = int(clock[1]), int(clock[2])
        minutes = 60 * (0 if text.endswith("am") and first == 12 else first) + second
        # Excel makes 25:00:00 of a typed 25:00.
        if minutes > LONGEST_LEVEL if clock[3] else first > 2 or (first and counts_down):
            return first, f'Is "{text}" {first} minutes?' if second else ""
        return minutes or None, ""
    found = {_minutes(stated) for stated in tokens.LENGTH.finditer(text.removeprefix("pt"))}
    if bare := _BARE.fullmatch(text):
        unit = 1 / 60 if bare["seconds"] else unit
        figure = float(re.sub(r"\D", "", bare["whole"]) + "." + (bare["fraction"] or ""))
        if unit is None and figure > LONGEST_LEVEL:
            guess = figure / (60_000 if figure >= 60_000 else 60)
            maybe = decimal(guess, 4, trimmed=True)
            doubt = f"Is the length of {text} in seconds or minutes? It may be {maybe} minutes."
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
    return sum(float((stated[unit] or "0").replace(",", ".")) * _UNITS[unit] for unit in _UNITS)


def clock_minutes(text: str) -> int | None:
    """Return a time as minutes since midnight, or since the start of play."""
    found = re.match(r"(\d{1,4})(?: ?[:h.] ?(\d\d))?(?::\d\d)? ?(h|[ap]\.?m)?", text)
    if not found or (found[2] is None and not found[3]):
        return int(found[1]) if found else None
    hours = int(found[1])
    if found[3] and found[3] != "h":
        hours = hours % 12 + 12 * found[3].startswith("p")
    return 60 * hours + int(found[2] or 0)


def is_running(texts: Sequence[str]) -> bool:
    """Return whether these are the times of a running clock, and not lengths."""
    if texts and tokens.SPAN.match(texts[0]):
        return True
    times = [time for text in texts if (time := clock_minutes(text)) is not None]
    steps = [(later - earlier) % 720 for earlier, later in pairwise(times)]  # 12-hour clocks too
    if 4 * sum(0 < step <= LONGEST_LEVEL for step in steps) < 3 * len(steps) or not steps:
        return False
    if all(":" in text for text in texts) and not any(time % 60 for time in times):
        return times[0] == 0 or set(steps) == {60}  # 15:00, 20:00 are lengths
    long_rise = len(times) > 3 and times[-1] > 60 and all(steps)
    return times[0] == 0 or times[0] >= 300 or long_rise or steps[:2] == [times[0]] * 2
