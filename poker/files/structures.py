"""Blind structures, read from whatever a host brings and written as CSV."""

import csv
import io
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from poker.event.schedules import Antes, Period
from poker.files import dates, layouts, lengths, pieces, words
from poker.files.drafts import Draft, draft
from poker.files.lines import Line, read_line, skipped
from poker.files.pieces import Role
from poker.files.rows import Sheet
from poker.files.sheets import read_sheets
from poker.refusal import Refusal

# Every cell is tried against dozens of patterns. These hold 200 levels of 75 columns.
MAX_SEARCHED_CELLS = 15_000
MAX_SEARCHED_CHARACTERS = 150_000

_NO_LEVEL = re.compile(
    rf"\D{{0,20}}(?:{words.SETTING.pattern}|{words.OTHER_TABLE.pattern})|\d+(?:st|nd|rd|th)\b"
)
_NO_VALUE = re.compile(r"#[a-z]{1,5}[!/?]|\b(?:n/a|nan|inf|infinity|tbd)\b")
_LEVEL_LABEL = re.compile(rf"(?:{words.LEVEL}) \d+\W{{0,3}}\w{{0,9}}\W?$")
_NOTE = "a title, setting or note"
_PAIR = re.compile(r"\d[a-z]{0,3} ?/ ?[a-z]?\d|\d/[a-z?]{1,4}$")
_TOTAL = re.compile(r"(?:totals?|sum|summe|gesamt|average):?")
_ANTE_TITLES = {
    Antes.NONE: "Ante",
    Antes.EVERY_PLAYER: "Ante per player",
    Antes.BIG_BLIND: "Big blind ante",
}


@dataclass
class Structure:
    lines: list[Line]
    big_blind_ante: bool

    @property
    def levels(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "level"]


def read_structure(data: bytes) -> Structure:
    sheets = read_sheets(data)
    too_long = _too_long(sheets)
    readings = [
        (Structure([], False), False) if i in too_long else _read_sheet(sheet)
        for i, sheet in enumerate(sheets)
    ]
    ranks = [(bool(s.levels), headed, len(s.levels) > 1) for s, headed in readings]
    best = ranks.index(max(ranks))
    structure = readings[best][0]
    if too_long and not structure.levels:
        raise Refusal(
            f"That is too much to search for blinds: the most is {MAX_SEARCHED_CELLS:,} cells, or "
            f"{MAX_SEARCHED_CHARACTERS:,} characters. Copy just the levels, and paste them."
        )
    if not structure.levels:
        row = next((row for row in sheets[best].rows if row.number), sheets[best].rows[0])
        raise Refusal(
            f'No blinds were found from row {row.number or 1} ("{row.source[:40]}") on. '
            "Each level needs a small and a big blind, such as 100/200."
        )
    first, lines = structure.levels[0], []
    for i, sheet in enumerate(sheets):
        if i == best:
            lines += structure.lines
            continue
        reason = f'in "{sheet.name}", which was not read'
        lines += [skipped(row.number, row.source, reason) for row in sheet.rows]
        if ranks[i] == ranks[best] or i in too_long or sheet.name.lower() == "breaks":
            question = (
                f'"{sheet.name}" may hold levels or breaks too. Is "{sheets[best].name}" all?'
            )
            first.doubt = first.doubt or question
    return Structure([line for line in lines if line.row], structure.big_blind_ante)


def write_structure(schedule: Sequence[Period], antes: Antes) -> str:
    widest = max((len(period.limits) for period in schedule), default=0)
    out = io.StringIO()
    writer = csv.writer(out)
    limits = [f"Limit {n + 1}" for n in range(widest)]
    writer.writerow(["Level", "Small blind", "Big blind", _ANTE_TITLES[antes], "Minutes", *limits])
    numbers = itertools.count(1)
    for p in schedule:
        level = ["Break", "", "", ""] if p.is_break else [next(numbers), *p[1:4]]
        writer.writerow([*level, p.minutes, *p.limits, *[""] * (widest - len(p.limits))])
    return out.getvalue()


def _too_long(sheets: Sequence[Sheet]) -> set[int]:
    """The shortest are searched first, so a season's results beside the blinds do no harm."""
    sizes = [
        [min(len(cell), words.LONGEST) for row in sheet.rows for cell in row.cells]
        for sheet in sheets
    ]
    cells, characters, passed_over = MAX_SEARCHED_CELLS, MAX_SEARCHED_CHARACTERS, set()
    for i, size in sorted(enumerate(sizes), key=lambda pair: sum(pair[1])):
        if len(size) > cells or sum(size) > characters:
            passed_over.add(i)
        else:
            cells, characters = cells - len(size), characters - sum(size)
    return passed_over


def _read_sheet(sheet: Sheet) -> tuple[Structure, bool]:
    """The structure, and whether it has a header."""
    drafts = draft(straight := layouts.straighten(sheet))
    counts_down = any(
        re.fullmatch(r"\d\d:00", d.fields.get(Role.LENGTH, "")[:6].lstrip("0")) for d in drafts
    )
    lines = [read_line(d, counts_down=counts_down) for d in drafts]
    _drop_false_levels(drafts, lines)
    _judge_dates(drafts, lines)
    _judge_the_rest(drafts, lines)
    _share_lengths(drafts, lines)
    _fill_lengths(drafts, lines)
    structure = Structure(lines, _is_big_blind_ante(drafts, lines))
    for earlier, later in itertools.pairwise(structure.levels):
        if later.big_blind < earlier.big_blind and not (later.doubt or earlier.doubt):
            later.doubt = (
                f"The big blind falls from {earlier.big_blind:,} to {later.big_blind:,}. "
                "Is that right, or does another table begin here?"
            )
    if straight is not sheet:
        kept = {row.number for row in straight.rows}
        gone = [row for row in sheet.rows if row.number not in kept]
        lines += [skipped(row.number, row.source, "read with the row above") for row in gone]
        lines.sort(key=lambda line: line.row)
    return structure, any(d.is_header for d in drafts)


def _skip(lines: list[Line], i: int, reason: str) -> None:
    lines[i] = skipped(lines[i].row, lines[i].source, reason)


def _is_sound(line: Line) -> bool:
    return 0 < line.small_blind <= line.big_blind <= 3 * line.small_blind


def _is_setting(d: Draft, line: Line) -> bool:
    label = d.fields.get(Role.NUMBER, "")
    opening = next(filter(None, d.texts), "")
    if re.search(r"\d", label):
        return bool(line.doubt and re.match(r"\d+(?:st|nd|rd|th)\b", label))
    if re.search("[a-z]{3}", label) and (words.SETTING.search(label) or not _is_sound(line)):
        return True
    if words.SETTING.search(d.lead) or (_TOTAL.fullmatch(opening) and not label):
        return True
    return bool(line.doubt and d.by_column and _NO_LEVEL.match(opening))


def _drop_false_levels(drafts: list[Draft], lines: list[Line]) -> None:
    """Titles, settings and payout tables hold figures that can pass for blinds."""
    found = [i for i, line in enumerate(lines) if line.kind == "level"]
    plain = [i for i in found if not drafts[i].lead] or found
    if 2 * len(plain) < len(found):
        plain = found
    headed = [i for i in found if drafts[i].header]
    above = [i for i in found if not drafts[i].header]
    continued = (
        len(above) > 1 and headed and lines[above[-1]].big_blind <= lines[headed[0]].big_blind
    )
    aside, last = False, 0
    for i, (d, line) in enumerate(zip(drafts, lines, strict=True)):
        if line.kind != "level":
            is_title = line.kind == "skipped" and not re.search(r"\d", d.text) and len(d.text) < 60
            aside = not d.is_header and (
                aside or (is_title and bool(words.OTHER_TABLE.search(d.text)))
            )
            continue
        label = d.fields.get(Role.NUMBER, "")
        if headed and not d.header and not continued:
            _skip(lines, i, "above the table")
        elif aside and not (_is_sound(line) and line.big_blind >= last and "%" not in d.text):
            _skip(lines, i, "part of another table")
        elif _is_setting(d, line) or (
            not plain[0] <= i <= plain[-1] and not (label and _is_sound(line))
        ):
            _skip(lines, i, _NOTE)
        else:
            aside, last = False, line.big_blind


def _judge_dates(drafts: list[Draft], lines: list[Line]) -> None:
    levels = [i for i, line in enumerate(lines) if line.kind == "level"]
    for i in (levels[0], levels[-1]) if len(levels) > 1 else ():
        signs = dates.likeness(drafts[i])
        if signs > 1:
            _skip(lines, i, "a date")
        elif signs:
            lines[i].doubt = f'Is "{lines[i].source[:40]}" a level, or a date?'


def _judge_the_rest(drafts: list[Draft], lines: list[Line]) -> None:
    """Where a row stands tells a break from a note about breaks, and a note from a spoilt level."""
    levels = [i for i, line in enumerate(lines) if line.kind == "level"]
    for i, (d, line) in enumerate(zip(drafts, lines, strict=True)):
        if not levels or d.is_header or line.kind == "level":
            continue
        inside = levels[0] < i < levels[-1]
        if line.kind == "break":
            said = next((text for text in d.texts if words.BREAK.search(text)), "")
            timed = Role.LENGTH in d.fields and d.by_column
            remark = words.REMARK.search(said) or re.search("length|duration", said)
            general = re.search(r"\b(?:breaks|every|no break|served)\b", said) and not timed
            adjoins = i == levels[-1] + 1 or (i == levels[0] - 1 and timed)
            if general or not (inside or (adjoins and (timed or not remark))):
                _skip(lines, i, "a note about breaks")
        elif line.reason == _NOTE and inside:
            _query(d, line, inside)
    # Several spoilt levels may open or close the list.
    for outward in (range(levels[0])[::-1], range(levels[-1] + 1, len(lines))) if levels else ():
        for i in outward:
            if lines[i].reason == _NOTE:
                _query(drafts[i], lines[i], inside=False)
            if not lines[i].doubt:
                break


def _query(d: Draft, line: Line, inside: bool) -> None:
    numbered = bool(re.fullmatch(r"(?:[a-z]{1,6} ?)?\d{1,3}\.?", d.fields.get(Role.NUMBER, "")))
    blinds = any(d.fields.get(role) for role in (Role.SMALL, Role.BIG, Role.BLINDS))
    length = d.fields.get(Role.LENGTH, "")
    timed = bool(re.match("[0:]*[1-9]", length))
    if any(lengths.statements(d.text)) and not d.by_column:
        return
    worded = d.lead or words.SETTING.search(d.text) or words.COLOUR_UP.search(d.text)
    is_rule = d.lead and re.search(rf"clock|bank|{words.SETTING.pattern}", d.text)
    if inside and timed and not numbered and not is_rule and len(d.loose) < 2:
        line.kind, line.reason = "break", ""
        line.minutes, line.doubt = lengths.read_length(length, d.header.unit if d.header else None)
        if re.search("[a-z]{2}", d.text.replace(length, "")):
            line.doubt = "This row has a length and no blinds. Is it a break?"
    elif (
        (
            numbered
            and not worded
            and (inside or (blinds and not re.search(r"[a-z]{4}", d.text[6:])))
        )
        or (numbered and not worded and not d.by_column and _LEVEL_LABEL.match(d.text))
        or (inside and not worded and bool(d.loose))
        or (inside and Role.BLINDS in d.fields and not worded)
        or (inside and _PAIR.search(d.text) and len(d.text.split()) < 4 and not is_rule)
        or (not d.header and _NO_VALUE.search(d.text) and bool(d.loose))
        or (not d.header and not worded and len(d.loose) > 1)
    ):
        line.reason = "no blinds could be read"
        line.doubt = "This looks like a level, but its blinds cannot be read. What are they?"


def _share_lengths(drafts: list[Draft], lines: list[Line]) -> None:
    """A length "each" is for the levels that lead up to it; on the first, for those that follow."""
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


def _fill_lengths(drafts: list[Draft], lines: list[Line]) -> None:
    periods = [(d, line) for d, line in zip(drafts, lines, strict=True) if line.kind != "skipped"]
    times = [d.fields.get(Role.RUNNING, "") for d, _ in periods]
    if any(times):
        header = periods[0][0].header
        gaps = lengths.from_running_times(times, header.title(Role.RUNNING) if header else "")
        for (_, line), gap in zip(periods, gaps, strict=True):
            line.minutes = line.minutes or gap
    notes = {
        i: list(lengths.statements(_as_note(d)))
        for i, d in enumerate(drafts)
        if lines[i].kind == "skipped"
    }
    stated = [statement for found in notes.values() for statement in found]
    ranged = [s for s in stated if s.levels and not s.of_breaks][:50]
    # A note holds from where it stands, and the first one for what is above it too.
    usual = {s.of_breaks: s for s in reversed(stated) if not s.levels}
    number = 0
    for i, line in enumerate(lines):
        usual |= {s.of_breaks: s for s in notes.get(i, ()) if not s.levels}
        number += line.kind == "level"
        if line.kind != "skipped" and line.minutes is None and not line.doubt:
            own = (s for s in ranged if line.kind == "level" and number in (s.levels or ()))
            if statement := next(own, usual.get(line.kind == "break")):
                line.minutes, line.doubt = statement.minutes, statement.doubt


def _as_note(d: Draft) -> str:
    return " ; ".join(pieces.tidy(words.fold_key(cell)) for cell in d.row.cells[:12] if cell)


def _is_big_blind_ante(drafts: list[Draft], lines: list[Line]) -> bool:
    titles = [
        d.header.titles[i]
        for d in drafts
        if d.header and d.is_header
        for i, role in d.header.roles.items()
        if role is Role.ANTE
    ]
    if any(words.EVERY_PLAYER.search(title) for title in titles):
        return False
    for d in drafts:
        note = _as_note(d)
        if words.BIG_BLIND_ANTE.search(note) and not d.is_header:
            return not re.search(r"; (?:false|no)$|\bno (?:bb|big)", note)
    if titles and all(words.BIG_BLIND_ANTE.search(title) for title in titles):
        return True
    # No table could pay a big blind each for long.
    antes = [line for line in lines if line.ante]
    return 2 * sum(line.ante >= line.big_blind for line in antes) > len(antes)
