"""Decide whether each row is a level, a break or a note, and ask about any that does not fit.

The rows that have the table's usual shape are levels. Every other row is judged against them.
"""

import bisect
import re
from collections import Counter
from typing import NamedTuple

from poker.files.grids import Mark
from poker.files.structures import lengths, tokens, words
from poker.files.structures.drafts import Draft, is_familiar, is_plain
from poker.files.structures.tokens import BLIND_ROLES, Role


class Verdict(NamedTuple):
    mark: Mark
    reason: str = ""
    doubt: str = ""


_LEVEL, _NOTE = Verdict("keep"), Verdict("drop", "a title, setting or note")
_UNLIKE = Verdict("keep", doubt="This row is not like the others. Is it a level?")
_UNREAD = Verdict(
    "drop",
    "no blinds could be read",
    "This looks like a level, but its blinds cannot be read. What are they?",
)
_LEFT_OUT = "This row seems to hold blinds. Is it a level?"
_NOT_BLINDS = re.compile(rf"(?:{words.LEVEL}) \d+-\d+|\d+-\d+ ?(?:{words.COUNTED}|{words.HOURS})\b")
_BROKEN = re.compile(r"#[a-z]{1,5}[!/?]|\b(?:n/a|nan|inf|tbd)\b")
_PRIZE = re.compile(r"%|^\d+(?:st|nd|rd|th)\b(?! level)")
_DATE = re.compile(r"(\d\d?)[/-](\d\d?)(?:[/-](\d\d|20\d\d))?")
_UNEVEN_BLINDS = {(1, 3), (2, 3), (2, 5), (3, 5), (5, 15), (10, 15), (10, 25), (10, 30), (25, 25)}


def classify(drafts: list[Draft]) -> list[Verdict]:
    found = _rows_with_blinds(drafts)
    usual = _usual_levels(drafts, found)
    if not usual:
        return [_offer(draft) for draft in drafts]
    verdicts = dict.fromkeys(usual, _LEVEL)
    for i in found:
        date = _date(drafts[i]) if len(usual) > 1 and not usual[0] < i < usual[-1] else None
        odd = verdicts.get(i) or _judge_odd_level(drafts[i], *_neighbours(drafts, usual, i))
        verdicts[i] = odd if odd.mark == "drop" and drafts[i].lead else date or odd
    levels = sorted(i for i in verdicts if verdicts[i].mark == "keep") or usual
    for i, draft in enumerate(drafts):
        before, after = _neighbours(drafts, levels, i)
        if draft.is_header:
            verdicts[i] = Verdict("drop", "the header")
        elif draft.is_break:
            verdicts[i] = _judge_break(draft, bool(before and after), i - levels[0], i - levels[-1])
        elif i not in verdicts and draft.has_blinds:
            verdicts[i] = _UNREAD if before and after else Verdict("drop", "part of another table")
        elif i not in verdicts and levels[0] - 3 <= i <= levels[-1] + 3:
            verdicts[i] = _judge_note(draft, before, after)
        verdict = verdicts.setdefault(i, _NOTE)
        is_silent = verdict.mark != "keep" and not verdict.doubt and verdict.reason != "a date"
        if is_silent and _could_be_level(draft, before, after):
            verdicts[i] = verdict._replace(doubt=_LEFT_OUT)
    return [verdicts[i] for i in range(len(drafts))]


def _could_be_level(draft: Draft, before: Draft | None, after: Draft | None) -> bool:
    """Return whether anything in the row looks like blinds that would fit at this place."""
    is_setting = words.SETTING.search(draft.lead) and not _is_numbered(draft)
    if is_setting or (not before and draft.lead):
        return False
    low, high = before.level.big_blind if before else 0, after.level.big_blind if after else None
    text = tokens.ROUGH_LENGTH.sub("", draft.text) if draft.lead else draft.text
    bigs = [big for _, big in tokens.pairs(_NOT_BLINDS.sub("", text))]
    return any(low < big < (high or 10 * low) for big in bigs)


def _offer(draft: Draft) -> Verdict:
    """No blinds were found, so keep every row of figures for the columns that the host chooses."""
    has_figures = re.search(r"\d\D+\d|^\W*\d\w*$", draft.text)
    return Verdict("break") if draft.is_break else _LEVEL if has_figures else _NOTE


def _neighbours(drafts: list[Draft], levels: list[int], i: int) -> list[Draft | None]:
    at = bisect.bisect_left(levels, i)
    return [drafts[levels[n]] if 0 <= n < len(levels) else None for n in (at - 1, at)]


def _is_plausible(draft: Draft) -> bool:
    level = draft.level
    return not level.doubt and 0 < level.small_blind <= level.big_blind <= 3 * level.small_blind


def _follows(draft: Draft, before: Draft | None) -> bool:
    """Return whether the row has the next level's number."""
    numbers = [re.search(r"\d+", row[Role.NUMBER]) for row in (before or draft, draft)]
    return bool(numbers[0] and numbers[1] and int(numbers[0][0]) + 1 == int(numbers[1][0]))


def _is_numbered(draft: Draft) -> bool:
    return bool(re.fullmatch(r"(?:[a-z]{1,6} ?)?\d{1,3}\.?(?: ?\(.*)?", draft[Role.NUMBER]))


def _rows_with_blinds(drafts: list[Draft]) -> list[int]:
    """Leave out the rows of a table of prizes or chips, unless they go on from the levels."""
    found, in_other_table, last = [], False, 0
    for i, draft in enumerate(drafts):
        if not draft.has_blinds or draft.is_break:
            is_title = not re.search(r"\d", draft.text) and words.OTHER_TABLE.search(draft.text)
            in_other_table = not draft.is_header and (in_other_table or bool(is_title))
        elif _is_plausible(draft) and draft.level.big_blind >= last and "%" not in draft.text:
            found.append(i)
            in_other_table, last = False, draft.level.big_blind
        elif not in_other_table and not (draft.level.doubt and _PRIZE.search(draft.text)):
            found.append(i)
    return found


def _usual_levels(drafts: list[Draft], found: list[int]) -> list[int]:
    """Return those of the rows with blinds that have the commonest shape."""
    found = [i for i in found if not words.SETTING.search(drafts[i].lead)] or found
    found = [i for i in found if drafts[i].titles] or found
    shapes = {i: _shape(drafts[i]) for i in found}
    if len(found) > 2 and words.SETTING.search(drafts[found[0]][Role.TEXT]):  # "20/40 buy-in"
        shapes[found[0]].discard("has no title")
    counts = Counter(trait for shape in shapes.values() for trait in shape)
    common = {trait for trait, count in counts.items() if 2 * count > len(found)}
    common |= {"has no title"} if 2 * counts["has no title"] == len(found) else set()
    return [i for i in found if common <= shapes[i]] or found


def _shape(draft: Draft) -> set[str]:
    blinds = " ".join(draft[role] for role in BLIND_ROLES)
    traits = {
        "has no title": not draft.lead,
        "has a label": draft[Role.NUMBER],
        "has no dash": "-" not in blinds,
        "has only figures": not re.search("[a-z]{4}", blinds),
        "has no remark or no doubt": not (draft[Role.TEXT] and draft.level.doubt),
    }
    return {trait for trait, holds in traits.items() if holds}


def _judge_odd_level(draft: Draft, before: Draft | None, after: Draft | None) -> Verdict:
    """Judge a row that has blinds, but not the shape of the levels `before` and `after` it."""
    level, label, lead = draft.level, draft[Role.NUMBER], draft.lead
    low = before.level.big_blind if before else 0
    high = after.level.big_blind if after else 10 * low
    if _is_plausible(draft) and low <= level.big_blind <= high and label:
        return _NOTE if words.SETTING.search(label) else _LEVEL
    is_round = level.big_blind == 2 * level.small_blind or not level.big_blind % 25
    is_neat = _is_plausible(draft) and is_round and level.big_blind != high
    fits = is_neat and low < level.big_blind < high
    if before and after:
        return _UNLIKE if fits or not words.SETTING.search(lead) else _NOTE
    prose = [t for role, t in tokens.split(draft.text) if role is Role.WORD and not is_familiar(t)]
    is_named_level = label or draft[Role.LENGTH] or re.search(rf"\b(?:{words.LEVEL}):", draft.text)
    if lead and len(prose) > 2 and not is_named_level:  # a sentence that mentions blinds
        is_first = fits and not before and not words.SETTING.search(draft.text)
        return _NOTE._replace(doubt=_LEFT_OUT if is_first else "")
    is_setting = words.SETTING.search(re.sub("start[a-z]*|opening", "", lead))
    is_above_table = after and after.titles and not draft.titles
    is_bare = is_plain(draft.text) and level.small_blind
    if (fits and not is_setting) or (is_neat and not lead) or (is_bare and not is_above_table):
        return _UNLIKE
    if is_above_table or words.SETTING.search(lead) or any(lengths.stated_lengths(draft.note)):
        return _NOTE
    is_data = tokens.chips(draft[Role.BIG]) or _BROKEN.search(draft.text) or _follows(draft, before)
    return _UNREAD if is_data else _NOTE


def _date(draft: Draft) -> Verdict | None:
    """Recognise a date such as 12/25. One sign calls for a question, and two settle it."""
    date = _DATE.fullmatch(draft[Role.BLINDS])
    is_occasion = bool(words.OCCASION.search(draft.text))
    is_level = draft[Role.NUMBER] or draft[Role.ANTE] or (draft[Role.LENGTH] and not is_occasion)
    if is_level or not date:
        return None
    first, second, year = (int(part or 0) for part in date.groups())
    if min(first, second) > 12 or max(first, second) > 31:
        return None
    is_usual = second in (first, 2 * first) or (first, second) in _UNEVEN_BLINDS
    is_odd = not is_usual or year > second or date[0].startswith("0")
    if is_odd and re.search("[a-z]{2}", draft.text):
        return Verdict("drop", "a date")
    question = f'Is "{draft.record.row.source[:40]}" a level, or a date?'
    return Verdict("keep", doubt=question) if is_odd or is_occasion else None


def _judge_break(draft: Draft, inside: bool, from_first: int, from_last: int) -> Verdict:
    """Tell a break from a note such as "breaks are 10 minutes"."""
    said = next((text for text in draft.text.split(" ; ") if words.BREAK.search(text)), "")
    is_timed = bool(draft[Role.LENGTH][:1].isdigit() and not draft[Role.TEXT] and draft.titles)
    is_general = re.search(r"\b(?:breaks|every|no break|served)\b", said)
    is_remark = words.REMARK.search(said) or re.search("length|duration", said)
    if is_timed:
        is_break = inside or from_first == -1 or from_last == 1
    else:
        is_break = not is_general and (inside or (from_last == 1 and not is_remark))
    return Verdict("break") if is_break else Verdict("drop", "a note about breaks")


def _judge_note(draft: Draft, before: Draft | None, after: Draft | None) -> Verdict:
    """Judge a row without blinds that is among the levels, or close to them."""
    text, length, inside = draft.text, draft[Role.LENGTH], before and after
    neighbour = before or after or draft
    is_clock = re.fullmatch(rf"\W*(?:\d\d?[:h]\d\d|{tokens.SPAN.pattern})\W*", text)
    is_heading = (is_clock or words.HOUR_HEADING.fullmatch(text)) and not (
        neighbour[Role.RUNNING] or (is_clock and ":" in neighbour[Role.LENGTH])
    )
    is_setting = words.SETTING.search(text) or words.COLOUR_UP.search(text)
    if is_heading or any(lengths.stated_lengths(draft.note)) or (is_setting and draft.lead):
        return _NOTE
    figures = sum(token.role is Role.FIGURE for token in tokens.split(text))
    if inside and re.match("[0:]*[1-9]", length) and not _is_numbered(draft) and figures < 2:
        question = "This row has a length and no blinds. Is it a break?"
        return Verdict("break", doubt="" if text.strip("-; ") == length else question)
    return _UNREAD if _looks_like_data(draft, figures, before, after) and not is_setting else _NOTE


def _looks_like_data(draft: Draft, figures: int, before: Draft | None, after: Draft | None) -> bool:
    text = draft.text
    has_pair = re.search(r"\d[a-z]{0,3} ?[/:x] ?[a-z]?\d|\d/[a-z?]{1,4}$", text)
    if before and after:
        is_bare = (figures or draft[Role.RUNNING]) and not draft.lead
        return bool(_is_numbered(draft) or has_pair or is_bare or figures > 1)
    if re.search("[a-z]{4}|%", re.sub(rf"^(?:{words.LEVEL})|#\w+", "", text)):
        return _follows(draft, before) and not draft.lead
    is_label = _is_numbered(draft) and len(draft.cells) > bool(draft.titles)
    return bool(is_label or figures > 1 or (figures and (has_pair or _BROKEN.search(text))))
