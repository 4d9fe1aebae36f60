"""Decide whether each row is a level, a break or a note, and ask about any that does not fit.

The rows that have the table's usual shape are levels. Any other row with figures is asked about,
unless its words show that it is a setting, a heading or a note.
"""

import bisect
import re
from collections import Counter
from typing import NamedTuple

from poker.files.grids import Mark
from poker.files.structures import notes, tokens, words
from poker.files.structures.drafts import Draft
from poker.files.structures.tokens import BLIND_ROLES, Role


class Verdict(NamedTuple):
    mark: Mark
    reason: str = ""
    doubt: str = ""


class Place(NamedTuple):
    """The usual levels before and after a row, and how many rows away the nearer one is."""

    before: Draft | None
    after: Draft | None
    distance: int

    @property
    def is_inside(self) -> bool:
        return bool(self.before and self.after)

    def fits(self, big_blind: int) -> bool:
        low = self.before.level.big_blind if self.before else 0
        return low < big_blind < (self.after.level.big_blind if self.after else 10 * low)


HEADER = Verdict("drop", "the header")
_LEVEL, _NOTE = Verdict("keep"), Verdict("drop", "a title, setting or note")
_UNLIKE = Verdict("keep", doubt="This row is not like the others. Is it a level?")
_UNREAD = Verdict(
    "drop", "no blinds could be read", "This looks like a level. What are its blinds?"
)
_NOT_BLINDS = re.compile(rf"(?:{words.LEVEL}) \d+-\d+|\d+-\d+ ?(?:{words.COUNTED}|{words.HOURS})\b")
_PRIZE = re.compile(r"%|^\d+(?:st|nd|rd|th)\b(?! level)")
_CLOCK = re.compile(rf"\W*(?:\d\d?[:h]\d\d|{tokens.SPAN.pattern})\W*")
_GENERAL = re.compile(r"\b(?:breaks|every|no break|served)\b")
_ABOUT_BREAKS = re.compile(rf"{words.REMARK.pattern}|length|duration|levels|rounds")
_DATE = re.compile(r"([0-2]?\d|3[01])[/-]([0-2]?\d|3[01])(?:[/-][2-9]\d)?")
_UNEVEN_BLINDS = {(1, 3), (2, 3), (2, 5), (3, 5), (5, 15), (10, 15), (10, 25), (10, 30)}


def classify(drafts: list[Draft]) -> list[Verdict]:
    others = _other_tables(drafts)
    found = [i for i, d in enumerate(drafts) if d.has_blinds and not d.is_break and i not in others]
    if not (usual := _usual_levels(drafts, found)):
        return [_offer(draft) for draft in drafts]
    verdicts = []
    for i, draft in enumerate(drafts):
        at = bisect.bisect_left(usual, i)
        before, after = (drafts[usual[n]] if 0 <= n < len(usual) else None for n in (at - 1, at))
        place = Place(before, after, min(abs(n - i) for n in usual[max(0, at - 1) : at + 1]))
        if draft.is_header:
            verdicts.append(HEADER)
        elif i in others and not place.is_inside:
            verdicts.append(Verdict("drop", "part of another table"))
        elif len(usual) > 1 and not usual[0] < i < usual[-1] and (date := _judge_date(draft)):
            verdicts.append(date)
        else:
            verdicts.append(_judge(draft, place) if place.distance else _LEVEL)
    return verdicts


def _offer(draft: Draft) -> Verdict:
    """No blinds were found, so keep every row of figures for the columns that the host chooses."""
    has_figures = re.search(r"\d\D+\d|^\W*\d\w*$", draft.text)
    return Verdict("break") if draft.is_break else _LEVEL if has_figures else _NOTE


def _is_plausible(draft: Draft) -> bool:
    level = draft.level
    return not level.doubt and 0 < level.small_blind <= level.big_blind <= 3 * level.small_blind


def _other_tables(drafts: list[Draft]) -> set[int]:
    """Return the rows of a table of prizes or chips. It ends where the levels go on."""
    found, is_other, last = set(), False, 0
    for i, draft in enumerate(drafts):
        if not re.search(r"\d", draft.text):
            is_other = not draft.is_header and bool(
                is_other or words.OTHER_TABLE.search(draft.text)
            )
        elif _is_plausible(draft) and draft.level.big_blind >= last:
            is_other, last = False, draft.level.big_blind
        elif draft.has_blinds and (is_other or (draft.level.doubt and _PRIZE.search(draft.text))):
            found.add(i)
    return found


def _usual_levels(drafts: list[Draft], found: list[int]) -> list[int]:
    """Return those of the rows with blinds that have every trait that most of them have."""
    found = [i for i in found if drafts[i].titles] or found
    shapes = {i: _shape(drafts[i]) for i in found}
    if len(found) > 2 and words.SETTING.search(drafts[found[0]][Role.TEXT]):  # "20/40 buy-in"
        shapes[found[0]].discard("has no title")
    counts = Counter(trait for shape in shapes.values() for trait in shape)
    common = {t for t, count in counts.items() if 2 * count + (t == "has no title") > len(found)}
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


def _judge(draft: Draft, place: Place) -> Verdict:
    """Judge a row that is not one of the usual levels."""
    if draft.is_break:
        return _judge_break(draft, place)
    fits = _is_plausible(draft) and place.fits(draft.level.big_blind)
    is_counted = _is_counted(draft, place)
    if _is_setting(draft, place) and not (is_counted or (fits and place.is_inside)):
        return _NOTE
    if fits:
        return _LEVEL if draft.numbers else _UNLIKE
    doubtful = _UNLIKE if draft.level.small_blind and draft.has_blinds else _UNREAD
    if _mentions_a_level(draft, place) or (place.is_inside and draft.has_blinds):
        return doubtful
    if _is_heading(draft, place):
        return _NOTE
    length = draft[Role.LENGTH]
    if place.is_inside and re.match("[0:]*[1-9]", length) and not draft.numbers:
        question = "This row has a length and no blinds. Is it a break?"
        return Verdict("break", doubt="" if draft.text.strip("-; ") == length else question)
    return doubtful if is_counted or _is_data(draft, place) else _NOTE


def _is_counted(draft: Draft, place: Place) -> bool:
    """Return whether the row starts with a number that the levels beside it leave out."""
    found = re.match(rf"\W*(?:{words.LEVEL})?\W*(\d{{1,3}})[.):]? .*\d", draft.text)
    before, after = (level.numbers if level else [] for level in (place.before, place.after))
    if not found or not (before or after):
        return False
    low = before[-1] if before else max(0, after[0] - place.distance - 1)
    return low < int(found[1]) < (after[0] if after else low + place.distance + 1)


def _is_setting(draft: Draft, place: Place) -> bool:
    """Above the levels any small figures would fit, so every word of a title counts there."""
    said = draft.text if draft.lead and not place.before else draft.lead
    is_above_header = place.after and place.after.titles and not draft.titles
    is_title = is_above_header and (draft.lead or not _is_plausible(draft))
    return bool(words.SETTING.search(said) or is_title) and not draft.numbers


def _mentions_a_level(draft: Draft, place: Place) -> bool:
    text = tokens.ROUGH_LENGTH.sub("", draft.text) if draft.lead else draft.text
    bigs = tokens.big_blinds(_NOT_BLINDS.sub("", text))
    return any(map(place.fits, bigs)) and bool(place.before or not draft.lead)


def _is_heading(draft: Draft, place: Place) -> bool:
    """Return whether the row names an hour or a chip race, or says how long levels last."""
    is_hour = _CLOCK.fullmatch(draft.text) or words.HOUR_HEADING.fullmatch(draft.text)
    levels_are_timed = (place.before or place.after or draft)[Role.RUNNING]
    is_stated = any(statement.kind for statement in notes.statements(draft.note))
    is_said = (is_stated or words.COLOUR_UP.search(draft.text)) and not draft.has_blinds
    return bool((is_hour and not levels_are_timed) or is_said)


def _is_data(draft: Draft, place: Place) -> bool:
    """Among the levels, a row of figures is data. Beyond them, it must have no other words."""
    text = draft.text
    figures = sum(role not in (Role.WORD, Role.CLOCK) for role, _ in tokens.split(text))
    is_next = draft.numbers and place.before and place.before.numbers == [draft.numbers[0] - 1]
    if not draft.lead and (is_next or _is_plausible(draft)):
        return True
    if place.is_inside:
        return figures > 1 or bool(re.search(r"\d[a-z]*/" if draft.lead else r"\d", text))
    has_words = re.search("[a-z]{4}|%", re.sub(rf"^(?:{words.LEVEL})|#\w+", "", text))
    is_label = draft.numbers and not draft.titles  # Under a header, any first cell is one.
    is_bare = not has_words and (is_label or figures > 1 or (figures and len(draft.cells) > 1))
    return place.distance <= 3 and bool(is_bare or tokens.chips(draft[Role.BIG]))


def _judge_break(draft: Draft, place: Place) -> Verdict:
    """Tell a break from a note such as "breaks are 10 minutes" or "break after level 4"."""
    said = next((text for text in draft.text.split(" ; ") if words.BREAK.search(text)), "")
    is_last = not place.after and place.distance == 1 and not _ABOUT_BREAKS.search(said)
    is_break = (place.is_inside or is_last) and not _GENERAL.search(said)
    verdict = Verdict("break") if is_break else Verdict("drop", "a note about breaks")
    has_level = _mentions_a_level(draft, place) and not words.SETTING.search(draft.lead)
    return verdict._replace(doubt="This row seems to hold blinds. Is it a level?" * has_level)


def _judge_date(draft: Draft) -> Verdict | None:
    """Recognise a date such as 12/25. One sign calls for a question, and two settle it."""
    date, is_occasion = _DATE.fullmatch(draft[Role.BLINDS]), words.OCCASION.search(draft.text)
    if not date or draft.numbers or (draft[Role.LENGTH] and not is_occasion):
        return None
    first, second = int(date[1]), int(date[2])
    is_usual = second in (first, 2 * first) or (first, second) in _UNEVEN_BLINDS
    is_odd = not is_usual and min(first, second) <= 12
    if (is_odd and re.search("[a-z]{2}", draft.text)) or (is_occasion and draft.lead):
        return Verdict("drop", "a date")
    question = f'Is "{draft.record.row.source[:40]}" a level, or a date?'
    return Verdict("keep", doubt=question) if is_odd or is_occasion else None
