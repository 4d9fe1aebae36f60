"""Turn the rows of a grid into levels and breaks with their lengths, and check them as a whole."""

import itertools
import re
from dataclasses import replace

from poker.files.lines import Line
from poker.files.structures import headers, lengths, notes, tokens, words
from poker.files.structures.classify_rows import Verdict
from poker.files.structures.drafts import Draft
from poker.files.structures.notes import Period
from poker.files.structures.tokens import Role


def read_lines(drafts: list[Draft], verdicts: list[Verdict]) -> list[Line]:
    counts_down = any(
        re.fullmatch(r"[1-9]\d:00", draft[Role.LENGTH])
        for draft, verdict in zip(drafts, verdicts, strict=True)
        if verdict.mark != "drop"
    )
    rows = [
        (draft, line)
        for draft, verdict in zip(drafts, verdicts, strict=True)
        for line in _repeated(draft, _read_line(draft, verdict, counts_down))
    ]
    periods = [(draft, line) for draft, line in rows if line.kind != "skipped"]
    levels = [(draft, line) for draft, line in rows if line.kind == "level"]
    # A row with no length takes one from the nearest source.
    _share_lengths(levels)
    if periods:
        times = [draft[Role.RUNNING] for draft, _ in periods]
        gaps = lengths.from_running_times(times, periods[0][0].titles.get(Role.RUNNING, ""))
        for (_, line), gap in zip(periods, gaps, strict=True):
            line.minutes = line.minutes or gap
    _check_ranges(periods)
    notes.apply_lengths(rows)
    notes.apply_antes(rows)
    for (_, earlier), (_, later) in itertools.pairwise(levels):
        later.doubt = later.doubt or ("" if earlier.doubt else _check_step(earlier, later))
    return [line for _, line in rows]


def _repeated(draft: Draft, line: Line) -> list[Line]:
    """A row for "levels 1-3" is three levels."""
    span = re.search(r"(?<!\d)(\d\d?) ?(?:-|to|and|&) ?(\d\d?)\W*$", draft[Role.NUMBER])
    count = int(span[2]) - int(span[1]) + 1 if span and line.kind == "level" else 1
    if not 1 < count <= 10:
        return [line]
    question = f"This row is read as {count} levels, each of this length. Is that right?"
    return [replace(line, doubt=line.doubt or question), *(replace(line) for _ in range(count - 1))]


def _read_line(draft: Draft, verdict: Verdict, counts_down: bool) -> Line:
    row = draft.record.row
    if verdict.mark == "drop":
        return Line(row.number, row.source, reason=verdict.reason, doubt=verdict.doubt)
    line = replace(draft.level) if verdict.mark == "keep" else Line(row.number, row.source, "break")
    length = draft[Role.LENGTH] if verdict.mark == "keep" else _break_length(draft)
    unit = headers.unit_of(draft.titles.get(Role.LENGTH, ""))
    line.minutes, doubt = lengths.read_length(length, unit, counts_down)
    line.doubt = verdict.doubt or line.doubt or doubt
    return line


def _break_length(draft: Draft) -> str:
    own, flag = draft[Role.LENGTH], draft[Role.FLAG]
    if own[:1].isdigit() and not words.BREAK.search(own) and not words.NOTHING.fullmatch(own):
        return own.split(" or ")[0] if words.REMARK.search(draft.text) else own
    if re.match("[1-9]", flag) and flag != "1":
        return flag
    placed = (draft[Role.NUMBER], draft[Role.RUNNING])
    texts = [t for t in draft.text.split(" ; ") if t not in placed or words.BREAK.search(t)]
    text = tokens.SPAN.sub("", " ; ".join(texts))
    if stated := tokens.ROUGH_LENGTH.search(text) or tokens.LENGTH.search(text):
        return stated[0]
    # "Break 2" is a name, and "Break 10" a length.
    bare = rf"(?:.*{words.BREAK.pattern}\W*)?(0:\d\d(?::00)?|(?:[1-9][05]|5)(?::00)?)\)?"
    found = (re.fullmatch(bare, text) for text in texts[len(texts) > 1 :])
    return next((length[1] for length in found if length), "")


def _share_lengths(levels: list[Period]) -> None:
    """Apply "20 minutes each" to the levels before it, or on the first level to those after it."""
    leads = bool(levels and levels[0][1].minutes and lengths.is_shared(levels[0][0].text))
    shared, row = None, None
    for draft, line in levels if leads else reversed(levels):
        is_shared = lengths.is_shared(draft.text)
        if line.minutes is None:
            line.minutes = shared.minutes if shared and row in (None, line.row) else None
        elif is_shared or not leads:
            # A length at the end of a line of several levels applies to all of that line.
            shared, row = line, None if is_shared else line.row


def _check_ranges(periods: list[Period]) -> None:
    """Time that passes between one row's range and the next is a break, or else a question."""
    times = [draft[Role.RUNNING] or draft[Role.LENGTH] for draft, _ in periods]
    timed = [i for i, time in enumerate(times) if tokens.SPAN.match(time)]
    for earlier, later in itertools.pairwise(timed):
        gap = lengths.gap_between(times[earlier], times[later]) or 0
        between, line = [line for _, line in periods[earlier + 1 : later]], periods[later][1]
        if gap > 1 and not between:
            question = f"{gap} minutes pass before this row. Is a break or a level missing?"
            line.doubt = line.doubt or question
        elif gap > 1 and len(between) == 1:
            between[0].minutes = between[0].minutes or gap


def _check_step(earlier: Line, later: Line) -> str:
    if later.big_blind < earlier.big_blind:
        return (
            f"The big blind falls from {earlier.big_blind:,} to {later.big_blind:,}. "
            "Is that right, or does another table begin here?"
        )
    if earlier.ante and not later.ante and later.minutes not in (None, earlier.minutes):
        return "The ante stops here, and the length changes. Is a cell missing from this row?"
    return ""
