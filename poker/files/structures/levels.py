"""Turn the rows of a grid into levels and breaks with their lengths, and check them as a whole."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from poker.figures import figure
from poker.files.lines import Line
from poker.files.structures import headers, lengths, notes, tokens, words
from poker.files.structures.classify_rows import Verdict
from poker.files.structures.drafts import Draft, Reading
from poker.files.structures.tokens import Role

# "Break 2" is a name, and "Break 10" a length.
_BARE_BREAK = re.compile(rf"(?:.*{words.BREAK.pattern}\W*)?(0:\d\d|[1-9][05]|5)(?::00)?\)?")
_END = re.compile(r"\b(?:ends?|ende|fin|fim)\b")


def read_lines(drafts: list[Draft], verdicts: list[Verdict]) -> list[Line]:
    judged = list(zip(drafts, verdicts, strict=True))
    kept = [draft for draft, verdict in judged if verdict.mark != "drop"]
    counts_down = any(re.fullmatch(r"[1-9]\d:00", draft[Role.LENGTH]) for draft in kept)
    rows = [Reading(d, line) for d, verdict in judged for line in _lines(d, verdict, counts_down)]
    _apply_running_times([row for row in rows if row.line.kind != "skipped"])
    notes.apply_lengths(rows)
    notes.ask_about_the_rest(rows)
    levels = [i for i, row in enumerate(rows) if row.line.kind == "level"]
    for earlier, later in pairwise(levels):
        if not any(row.line.doubt for row in rows[earlier:later]):
            breaks = sum(row.line.kind == "break" for row in rows[earlier:later])
            rows[later].line.ask(_check_step(rows[earlier], rows[later], breaks))
    return [row.line for row in rows]


def _lines(draft: Draft, verdict: Verdict, counts_down: bool) -> list[Line]:
    """Return the row's line, or one for each level if it is a row such as "Levels 1-3"."""
    row, is_level = draft.record.row, verdict.mark == "keep"
    if verdict.mark == "drop":
        return [Line(row.number, row.source, reason=verdict.reason, doubt=verdict.doubt)]
    line = replace(draft.level) if is_level else Line(row.number, row.source, "break")
    length = draft[Role.LENGTH] if is_level else _break_length(draft)
    unit = headers.unit_of(draft.title(Role.LENGTH))
    line.minutes, doubt = lengths.read_length(length, unit, counts_down)
    line.doubt = verdict.doubt or line.doubt or doubt
    copies = [replace(line) for _ in draft.numbers[1:10] if is_level]
    if copies:
        line.ask(f"This row is read as {len(copies) + 1} levels, each of this length. Is it right?")
    return [line, *copies]


def _break_length(draft: Draft) -> str:
    """A break's length may be in its column, in a column of breaks, or among its words."""
    own, flag = draft[Role.LENGTH], draft[Role.FLAG]
    if re.match("[0:]*[1-9]", own) and not words.BREAK.search(own):
        return own.split(" or ")[0] if words.REMARK.search(draft.text) else own
    placed = (draft[Role.NUMBER], *draft[Role.RUNNING].split(" or "))
    texts = [t for t in draft.text.split(" ; ") if t not in placed or words.BREAK.search(t)]
    text = tokens.SPAN.sub("", " ; ".join(texts))
    if stated := tokens.ROUGH_LENGTH.search(text) or tokens.LENGTH.search(text):
        return stated[0]
    found = (_BARE_BREAK.fullmatch(text) for text in texts)
    return next((bare[1] for bare in found if bare), flag if re.match(r"[2-9]|1\d", flag) else "")


def _apply_running_times(periods: list[Reading]) -> None:
    """The time between two readings of the clock is the length of the periods between them.

    That gives a period its length if only one has none. If all have one, it checks them.
    """
    for (first, start), (last, end) in pairwise(_clock_readings([row.draft for row in periods])):
        lines = [row.line for row in periods[first:last]]
        untimed = [line for line in lines if line.minutes is None]
        passed = (end - start + 360) % 720 - 360  # on a 12-hour clock too
        spare = passed - sum(line.minutes or 0 for line in lines)
        if len(untimed) == 1 and 0 < spare <= lengths.LONGEST_LEVEL:
            untimed[0].minutes = spare
        elif end and (spare <= 0 if untimed else abs(spare) > 1):  # At 0, the clock starts again.
            periods[min(last, len(periods) - 1)].line.ask(
                "This row's time does not fit the rows above. Do they overlap, or is one missing?"
            )


def _clock_readings(drafts: list[Draft]) -> Iterator[tuple[int, int]]:
    """Yield each time that is given, with the index of the period that starts at that time."""
    times = [draft[Role.RUNNING].split(" or ") for draft in drafts]
    if not any(":" in cells[0] for cells in times) and not lengths.is_running(
        [t[0] for t in times]
    ):
        return  # A column such as "Total" may count chips.
    first = lengths.clock_minutes(times[0][0]) or 0
    ends = [bool(_END.search(title)) for title in drafts[0].titles.get(Role.RUNNING, [""])]
    is_end = (ends[0] or 0 < first <= 60) and not tokens.SPAN.match(times[0][0])
    if is_end and first <= lengths.LONGEST_LEVEL:
        yield 0, 0
    for i, cells in enumerate(times):
        span = re.fullmatch(r"(.{4,12}?) ?(?:-|to) ?(\d.{3,12})", cells[0])
        edges = span.groups() if span else cells[:2] if ends[:2] == [False, True] else cells[:1]
        for index, edge in enumerate(edges, i + (is_end and len(edges) == 1)):
            if (time := lengths.clock_minutes(edge)) is not None:
                yield index, time


def _check_step(earlier: Reading, later: Reading, breaks: int) -> str:
    """Return a question if a level does not follow on from the one before it."""
    old, new = earlier.line, later.line
    numbers = earlier.draft.numbers[-1:] + later.draft.numbers[:1]
    if new.big_blind < old.big_blind:
        return (
            f"The big blind falls from {figure(old.big_blind)} to {figure(new.big_blind)}. "
            "Is that right, or does another table begin here?"
        )
    if len(numbers) == 2 and numbers[1] - numbers[0] > 1 + breaks:  # Breaks may have numbers too.
        return f"Level {numbers[1]} follows level {numbers[0]}. Is a level missing?"
    if old.ante and not new.ante and new.minutes not in (None, old.minutes):
        return "The ante stops here, and the length changes. Is a cell missing from this row?"
    if 0 < new.ante < old.ante:
        return f"The ante falls from {figure(old.ante)} to {figure(new.ante)}. Is that right?"
    if old.minutes and new.minutes and not 1 / 4 <= new.minutes / old.minutes <= 4:
        return f"The length goes from {old.minutes} to {new.minutes} minutes. Is that right?"
    return ""
