"""Use the rows around each row to decide whether it is a level, a break or only a note."""

import re

from poker.files.lines import Line, skipped
from poker.files.structures import dates, lengths, words
from poker.files.structures.levels import NOTE
from poker.files.structures.row_fields import Draft
from poker.files.structures.tokens import BLIND_ROLES, Role

_NO_LEVEL = re.compile(
    rf"\D{{0,20}}(?:{words.SETTING.pattern}|{words.OTHER_TABLE.pattern})|\d+(?:st|nd|rd|th)\b"
)
_NO_VALUE = re.compile(r"#[a-z]{1,5}[!/?]|\b(?:n/a|nan|inf|infinity|tbd)\b")
_LEVEL_LABEL = re.compile(rf"(?:{words.LEVEL}) \d+\W{{0,3}}\w{{0,9}}\W?$")
_PAIR = re.compile(r"\d[a-z]{0,3} ?/ ?[a-z]?\d|\d/[a-z?]{1,4}$")
_TOTAL = re.compile(r"(?:totals?|sum|summe|gesamt|average):?")


def classify(drafts: list[Draft], lines: list[Line]) -> None:
    """Correct `lines` in place. There is one line for each draft."""
    _drop_false_levels(drafts, lines)
    _check_for_dates(drafts, lines)
    _check_breaks_and_notes(drafts, lines)


def _skip(lines: list[Line], i: int, reason: str) -> None:
    lines[i] = skipped(lines[i].row, lines[i].source, reason)


def _has_plausible_blinds(line: Line) -> bool:
    return 0 < line.small_blind <= line.big_blind <= 3 * line.small_blind


def _is_setting(d: Draft, line: Line) -> bool:
    label = d.fields.get(Role.NUMBER, "")
    opening = next(filter(None, d.texts), "")
    if re.search(r"\d", label):
        return bool(line.doubt and re.match(r"\d+(?:st|nd|rd|th)\b", label))
    if re.search("[a-z]{3}", label) and (
        words.SETTING.search(label) or not _has_plausible_blinds(line)
    ):
        return True
    if words.SETTING.search(d.lead) or (_TOTAL.fullmatch(opening) and not label):
        return True
    return bool(line.doubt and d.by_column and _NO_LEVEL.match(opening))


def _drop_false_levels(drafts: list[Draft], lines: list[Line]) -> None:
    """Skip titles, settings and payout tables, whose figures can look like blinds."""
    found = [i for i, line in enumerate(lines) if line.kind == "level"]
    plain = [i for i in found if not drafts[i].lead] or found
    if 2 * len(plain) < len(found):
        plain = found
    headed = [i for i in found if drafts[i].header]
    above = [i for i in found if not drafts[i].header]
    continued = (
        len(above) > 1 and headed and lines[above[-1]].big_blind <= lines[headed[0]].big_blind
    )
    in_other_table, last = False, 0
    for i, (d, line) in enumerate(zip(drafts, lines, strict=True)):
        if line.kind != "level":
            is_title = line.kind == "skipped" and not re.search(r"\d", d.text) and len(d.text) < 60
            in_other_table = not d.is_header and (
                in_other_table or (is_title and bool(words.OTHER_TABLE.search(d.text)))
            )
            continue
        label = d.fields.get(Role.NUMBER, "")
        if headed and not d.header and not continued:
            _skip(lines, i, "above the table")
        elif in_other_table and not (
            _has_plausible_blinds(line) and line.big_blind >= last and "%" not in d.text
        ):
            _skip(lines, i, "part of another table")
        elif _is_setting(d, line) or (
            not plain[0] <= i <= plain[-1] and not (label and _has_plausible_blinds(line))
        ):
            _skip(lines, i, NOTE)
        else:
            in_other_table, last = False, line.big_blind


def _check_for_dates(drafts: list[Draft], lines: list[Line]) -> None:
    levels = [i for i, line in enumerate(lines) if line.kind == "level"]
    for i in (levels[0], levels[-1]) if len(levels) > 1 else ():
        signs = dates.count_signs(drafts[i])
        if signs > 1:
            _skip(lines, i, "a date")
        elif signs:
            lines[i].doubt = f'Is "{lines[i].source[:40]}" a level, or a date?'


def _check_breaks_and_notes(drafts: list[Draft], lines: list[Line]) -> None:
    """Use each row's position to tell breaks from notes, and notes from unreadable levels."""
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
        elif line.reason == NOTE and inside:
            _check_note(d, line, inside)
    # The list may begin or end with several unreadable levels.
    for outward in (range(levels[0])[::-1], range(levels[-1] + 1, len(lines))) if levels else ():
        for i in outward:
            if lines[i].reason == NOTE:
                _check_note(drafts[i], lines[i], inside=False)
            if not lines[i].doubt:
                break


def _check_note(d: Draft, line: Line, inside: bool) -> None:
    numbered = bool(re.fullmatch(r"(?:[a-z]{1,6} ?)?\d{1,3}\.?", d.fields.get(Role.NUMBER, "")))
    blinds = any(d.fields.get(role) for role in BLIND_ROLES)
    length = d.fields.get(Role.LENGTH, "")
    timed = bool(re.match("[0:]*[1-9]", length))
    if any(lengths.stated_lengths(d.text)) and not d.by_column:
        return
    worded = d.lead or words.SETTING.search(d.text) or words.COLOUR_UP.search(d.text)
    is_rule = d.lead and re.search(rf"clock|bank|{words.SETTING.pattern}", d.text)
    if inside and timed and not numbered and not is_rule and len(d.bare_figures) < 2:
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
        or (inside and not worded and bool(d.bare_figures))
        or (inside and Role.BLINDS in d.fields and not worded)
        or (inside and _PAIR.search(d.text) and len(d.text.split()) < 4 and not is_rule)
        or (not d.header and _NO_VALUE.search(d.text) and bool(d.bare_figures))
        or (not d.header and not worded and len(d.bare_figures) > 1)
    ):
        line.reason = "no blinds could be read"
        line.doubt = "This looks like a level, but its blinds cannot be read. What are they?"
