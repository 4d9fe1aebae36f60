"""Decide whether each row is a level, a break or a note, and ask about any that does not fit.

The rows that have the table's usual shape are levels. Every other row is judged against them.
"""

import bisect
import re
from collections import Counter
from typing import NamedTuple

from poker.files.grids import Mark
from poker.files.structures import lengths, tokens, words
from poker.files.structures.drafts import Draft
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
_DATE = re.compile(r"(\d\d?)[/-](\d\d?)(?:[/-](\d\d|20\d\d))?")
_UNEVEN_BLINDS = {(1, 3), (2, 3), (2, 5), (3, 5), (5, 15), (10, 15), (10, 25), (10, 30), (25, 25)}
_HEADING = re.compile(
    r"\W*(?:\d\d?(?:[:.]\d\d)? ?(?:-|to)? ?)?\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m|uhr|o'clock)\b\D*"
    rf"|\W*(?:(?:{words.HOURS}|day) #?\d|\d(?:st|nd|rd|th|\.) (?:{words.HOURS}))\W*"
)


def classify(drafts: list[Draft]) -> list[Verdict]:
    usual = _usual_levels(drafts)
    if not usual:  # The host will choose the columns, so offer every row that has figures.
        rows = [(d.is_break, len(re.findall(r"\d+", d.text)) > 1) for d in drafts]
        return [
            Verdict("break") if is_break else _LEVEL if kept else _NOTE for is_break, kept in rows
        ]
    verdicts = []
    for i, draft in enumerate(drafts):
        at = bisect.bisect_left(usual, i)
        before, after = (drafts[usual[n]] if 0 <= n < len(usual) else None for n in (at - 1, at))
        if draft.is_header:
            verdicts.append(Verdict("drop", "the header"))
        elif draft.is_break:
            verdicts.append(
                _judge_break(draft, bool(before and after), i - usual[0], i - usual[-1])
            )
        elif draft.has_blinds and len(usual) > 1 and not usual[0] < i < usual[-1] and _date(draft):
            verdicts.append(_date(draft) or _NOTE)
        elif draft is after:
            verdicts.append(_LEVEL)
        elif draft.has_blinds:
            verdicts.append(_judge_odd_level(draft, before, after))
        else:
            is_near = bool(before and after) or usual[0] - 3 <= i <= usual[-1] + 3
            verdicts.append(_judge_note(draft, before, after) if is_near else _NOTE)
    return verdicts


def _is_plausible(draft: Draft) -> bool:
    return 0 < draft.level.small_blind <= draft.level.big_blind <= 3 * draft.level.small_blind


def _is_numbered(draft: Draft) -> bool:
    return bool(re.fullmatch(r"(?:[a-z]{1,6} ?)?\d{1,3}\.?(?: ?\(.*)?", draft[Role.NUMBER]))


def _usual_levels(drafts: list[Draft]) -> list[int]:
    """Return the rows with blinds that are in no other table, and have the commonest shape."""
    found, in_other_table, last = [], False, 0
    for i, draft in enumerate(drafts):
        if not draft.has_blinds or draft.is_break:
            is_title = not re.search(r"\d", draft.text) and words.OTHER_TABLE.search(draft.text)
            in_other_table = not draft.is_header and (in_other_table or bool(is_title))
        elif _is_plausible(draft) and draft.level.big_blind >= last and "%" not in draft.text:
            found.append(i)
            in_other_table, last = False, draft.level.big_blind
        elif not in_other_table:
            found.append(i)
    found = [i for i in found if not words.SETTING.search(drafts[i].lead)] or found
    found = [i for i in found if drafts[i].titles] or found
    shapes = {i: _shape(drafts[i]) for i in found}
    counts = Counter(trait for shape in shapes.values() for trait in shape)
    common = {trait for trait, count in counts.items() if 2 * count > len(found)}
    common |= {"has no title"} if 2 * counts["has no title"] == len(found) else set()
    return [i for i in found if common <= shapes[i]] or found


def _shape(draft: Draft) -> set[str]:
    blinds = " ".join(draft[role] for role in BLIND_ROLES)
    traits = {
        "has no title": not draft.lead,
        "has a label": draft[Role.NUMBER] and not re.match(r"\d+(?:st|nd|rd|th)", draft.text),
        "has a slash or two columns": "/" in blinds or (draft[Role.SMALL] and draft[Role.BIG]),
        "has only figures": not re.search("[a-z]{4}", blinds),
    }
    return {trait for trait, holds in traits.items() if holds}


def _judge_odd_level(draft: Draft, before: Draft | None, after: Draft | None) -> Verdict:
    """Judge a row that has blinds, but not the shape of the levels `before` and `after` it."""
    inside, label = before and after, draft[Role.NUMBER]
    is_setting = words.SETTING.search(re.sub("start[a-z]*|opening", "", draft.lead))
    low = before.level.big_blind if before else 0
    high = after.level.big_blind if after else 10 * low
    if _is_plausible(draft) and low <= draft.level.big_blind <= high:
        if label and not words.SETTING.search(label):
            return _LEVEL
        if low < draft.level.big_blind < high and (inside or not is_setting):
            return _UNLIKE
    is_bare = _is_plausible(draft) and not re.search(r"[a-z]{3}|%|\d(?:st|nd|rd|th)", draft.text)
    return _UNLIKE if is_bare or (inside and not words.SETTING.search(draft.lead)) else _NOTE


def _date(draft: Draft) -> Verdict | None:
    """Recognise a date such as 12/25. One sign calls for a question, and two settle it."""
    date = _DATE.fullmatch(draft[Role.BLINDS])
    is_occasion = bool(words.OCCASION.search(draft.text))
    if (
        not date
        or draft[Role.NUMBER]
        or draft[Role.ANTE]
        or (draft[Role.LENGTH] and not is_occasion)
    ):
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
    is_clock = re.fullmatch(r"\W*\d\d?[:h]\d\d(?:-\d\d?:\d\d)?\W*", text)
    is_heading = (is_clock or _HEADING.fullmatch(text)) and not (
        neighbour[Role.RUNNING] or (is_clock and ":" in neighbour[Role.LENGTH])
    )
    is_setting = words.SETTING.search(text) or words.COLOUR_UP.search(text)
    if is_heading or any(lengths.stated_lengths(draft.note)) or (is_setting and draft.lead):
        return _NOTE
    figures = [token for token in tokens.split(text) if token.role is Role.FIGURE]
    if inside and re.match("[0:]*[1-9]", length) and not _is_numbered(draft) and len(figures) < 2:
        has_words = re.search("[a-z]{2}", text.replace(length, ""))
        question = "This row has a length and no blinds. Is it a break?"
        return Verdict("break", doubt=question if has_words else "")
    if inside:
        has_pair = re.search(r"\d[a-z]{0,3} ?/ ?[a-z]?\d|\d/[a-z?]{1,4}$", text)
        has_figures = (figures or draft[Role.RUNNING]) and not draft.lead
        looks_like_data = _is_numbered(draft) or has_pair or has_figures or len(figures) > 1
    else:
        has_words = re.search("[a-z]{4}|%", re.sub(rf"^(?:{words.LEVEL})|#\w+", "", text))
        is_label = _is_numbered(draft) and len(draft.cells) > bool(draft.titles)
        is_broken = figures and re.search(r"#[a-z]{1,5}[!/?]|\b(?:n/a|nan|inf|tbd)\b", text)
        looks_like_data = not has_words and (is_label or is_broken or len(figures) > 1)
    return _UNREAD if looks_like_data and not is_setting else _NOTE
