"""Fill in the lengths of levels and breaks whose own rows give none."""

from poker.files.lines import Line
from poker.files.structures import lengths
from poker.files.structures.row_fields import Draft
from poker.files.structures.tokens import Role


def fill_in(drafts: list[Draft], lines: list[Line]) -> None:
    """Change `lines` in place, trying the nearest source first. There is one for each draft."""
    _share_lengths(drafts, lines)
    _from_running_times(drafts, lines)
    _from_notes(drafts, lines)


def _share_lengths(drafts: list[Draft], lines: list[Line]) -> None:
    """Apply "20 minutes each" to the levels before it, or on the first level to those after it."""
    levels = [(d, line) for d, line in zip(drafts, lines, strict=True) if line.kind == "level"]
    waiting: list[Line] = []
    onward, leads = None, False
    for n, (d, line) in enumerate(levels):
        if line.minutes is None:
            line.minutes = onward
            waiting.append(line)
            continue
        ends_row = all(later.row != line.row for _, later in levels[n + 1 : n + 2])
        is_shared = lengths.is_shared(d.text)
        leads = leads or (is_shared and not n)
        if leads:
            onward = line.minutes if is_shared else onward
        else:
            for earlier in waiting:
                if is_shared or (ends_row and earlier.row == line.row):
                    earlier.minutes = line.minutes
        waiting = []


def _from_running_times(drafts: list[Draft], lines: list[Line]) -> None:
    periods = [(d, line) for d, line in zip(drafts, lines, strict=True) if line.kind != "skipped"]
    times = [d.fields.get(Role.RUNNING, "") for d, _ in periods]
    if any(times):
        header = periods[0][0].header
        gaps = lengths.from_running_times(times, header.title(Role.RUNNING) if header else "")
        for (_, line), gap in zip(periods, gaps, strict=True):
            line.minutes = line.minutes or gap


def _from_notes(drafts: list[Draft], lines: list[Line]) -> None:
    notes = {
        i: list(lengths.stated_lengths(d.note))
        for i, d in enumerate(drafts)
        if lines[i].kind == "skipped"
    }
    stated = [statement for found in notes.values() for statement in found]
    ranged = [s for s in stated if s.levels and not s.of_breaks][:50]
    # A note applies to the rows below it. The first note also applies to the rows above it.
    usual = {s.of_breaks: s for s in reversed(stated) if not s.levels}
    number = 0
    for i, line in enumerate(lines):
        usual |= {s.of_breaks: s for s in notes.get(i, ()) if not s.levels}
        number += line.kind == "level"
        if line.kind != "skipped" and line.minutes is None and not line.doubt:
            own = (s for s in ranged if line.kind == "level" and number in (s.levels or ()))
            if statement := next(own, usual.get(line.kind == "break")):
                line.minutes, line.doubt = statement.minutes, statement.doubt
