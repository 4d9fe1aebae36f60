"""Read one row of a grid by itself: its fields, its blinds, and whether it calls itself a break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from poker.figures import figure
from poker.files.grids import Grid, Record
from poker.files.lines import Line
from poker.files.matching import any_of, fold_key
from poker.files.structures import headers, tokens, words
from poker.files.structures.tokens import BLIND_ROLES, Role

_FAMILIAR = any_of(rf"{words.LEVEL}|{words.BLINDS}|sb|bb|are|at|for|nlh?e?|plo|play")
_LABEL = re.compile(r"[a-z#. ]{0,8}(\d{1,3}(?: ?(?:[-,&]|to|and|or) ?\d\d?)*)\.?(?: ?\(|$)")
_MAX_CHIPS = 10**12
_MISTYPED = re.compile(r"(?<![a-z])[\dloi]{2,13}(?![a-jl-z])")
_NOT_CHIPS = re.compile(r"\d[a-jlno-z¢]|\d (?:ce?n?ts?|pence)|^-|\b[li][\do]{2}")


def is_familiar(word: str) -> bool:
    """Return whether a level's row may hold this word without being a title or a note."""
    is_title = headers.role_of(word) not in (None, Role.FLAG)
    return not words.SETTING.search(word) and (is_title or bool(_FAMILIAR.fullmatch(word)))


def is_plain(text: str) -> bool:
    return all(is_familiar(word) for role, word in tokens.split(text) if role is Role.WORD)


@dataclass
class Draft:
    record: Record
    titles: dict[str, list[str]]  # by role, from the header above the row
    is_header: bool
    fields: dict[str, str]  # by role

    def __getitem__(self, role: Role) -> str:
        return self.fields.get(role, "")

    def title(self, role: Role) -> str:
        return " ".join(self.titles.get(role, ()))

    @cached_property
    def cells(self) -> list[str]:
        return self.record.cells.get(Role.TEXT) or [cell for cell in self.record.row.cells if cell]

    @cached_property
    def text(self) -> str:
        return " ; ".join(map(tokens.tidy, self.cells))

    @cached_property
    def note(self) -> str:
        """The text as a note or setting, with keys such as levelMinutes split up."""
        return " ; ".join(tokens.tidy(fold_key(cell)) for cell in self.cells[:12])

    @cached_property
    def lead(self) -> str:
        """The unfamiliar words before the first figure, which suggest a title or a setting."""
        opening = takewhile(lambda token: token.role is Role.WORD, tokens.split(self.text))
        return " ".join(text for _, text in opening if text.isalpha() and not is_familiar(text))

    @cached_property
    def numbers(self) -> list[int]:
        """The numbers of the levels that the row stands for: several in "Levels 1-3"."""
        label = _LABEL.match(self[Role.NUMBER])
        ends = [int(number) for number in re.findall(r"\d+", label[1] if label else "")]
        return list(range(min(ends), max(ends) + 1)) if ends else []

    @cached_property
    def has_blinds(self) -> bool:
        figure = re.compile(r"\W{0,2}[1-9]|0[.,]\d|[li][\do]{2}")
        is_heading = self.is_header or words.HOUR_HEADING.fullmatch(self.text)
        return not is_heading and any(figure.match(self[role]) for role in BLIND_ROLES)

    @cached_property
    def is_break(self) -> bool:
        flag, is_flag = self[Role.FLAG], self.title(Role.FLAG)[:2] in ("", "is")
        if words.YES.fullmatch(flag) and (is_flag or not self.has_blinds):
            return True
        if self.has_blinds:
            # A break that is mentioned in a level's notes, or as in "4 (break)", is not this row.
            named = [self[role] for role in (Role.TYPE, *BLIND_ROLES)] + [self.lead]
            if not (self[Role.BIG] and self[Role.NUMBER][:1].isdigit()):
                named.append(self[Role.NUMBER])
            return any(words.BREAK.search(text) and not words.REMARK.search(text) for text in named)
        is_timed = re.match("[0:]*[1-9]", self[Role.LENGTH]) or tokens.LENGTH.search(self.text)
        is_zero = self[Role.SMALL] == self[Role.BIG] == "0" or self[Role.BLINDS].startswith("0/0")
        said = words.AFTER_BREAK.sub("", self.text)
        is_named = words.BREAK.search(said) or re.match("[1-9]", flag)
        return bool(is_named or (is_timed and (is_zero or words.COLOUR_UP.search(self.text))))

    @cached_property
    def level(self) -> Line:
        """The best guess at the row's blinds, ante and limits, with a question if in doubt."""
        line = Line(self.record.row.number, self.record.row.source, "level")
        line.doubt = _read_blinds(self, line) or _read_ante(self, line) or _check_amounts(line)
        limits = tokens.amounts(self[Role.LIMITS])
        line.limits = tuple(limit for limit in limits if limit and limit <= _MAX_CHIPS)
        if not line.doubt and (words.YES.fullmatch(flag := self[Role.FLAG]) or tokens.chips(flag)):
            line.doubt = "This level is marked as a break. Is it one, or does one follow it?"
        return line


class Reading(NamedTuple):
    draft: Draft
    line: Line


def make_drafts(grid: Grid) -> Iterator[Draft]:
    titles: dict[str, list[str]] = {}
    for record in grid.records():
        cells = [cell for cell in record.row.cells if cell]
        if is_header := len(cells) > 1 and bool(headers.read(cells)):
            titles = {role: [*map(fold_key, texts)] for role, texts in record.cells.items()}
        fields = {role: _field(role, cells) for role, cells in record.cells.items()}
        yield Draft(record, titles, is_header, fields)


def _field(role: str, cells: list[str]) -> str:
    """Join the cells that have one role. Values that differ are joined by "or", so that we ask."""
    texts = [tokens.tidy(cell) for cell in cells]
    if role == Role.LIMITS or (role == Role.BLINDS and sum(map(tokens.has_blinds, cells)) < 2):
        return "/".join(texts)
    if role == Role.ANTE and len(set(texts)) > 1:  # one column for each kind of ante
        texts = [text for text in texts if tokens.chips(text)]
    return " or ".join(dict.fromkeys(texts))


def _read_blinds(draft: Draft, line: Line) -> str:
    small, big, both = (draft[role] for role in BLIND_ROLES)
    if small and big:
        shown, figures = f"{small}/{big}", [_amount(small), _amount(big)]
    else:
        shown = both or small or big
        amounts = tokens.LENGTH.sub("", shown) if "min" in shown else shown
        digits = str.maketrans("loi", "101")
        figures = tokens.amounts(_MISTYPED.sub(lambda found: found[0].translate(digits), amounts))
        if len(figures) > 3 or " or " in shown or _NOT_CHIPS.search(amounts):
            figures = [*figures[:2], None]
    figures = [None if figure and figure > _MAX_CHIPS else figure for figure in figures]
    if len(figures) == 1 and figures[0]:
        line.big_blind = 2 * figures[0] if small else figures[0]
        line.small_blind = line.big_blind // 2
        return (
            "Only one blind is given. "
            f"Are they {figure(line.small_blind)}/{figure(line.big_blind)}?"
        )
    line.small_blind, line.big_blind, line.ante = (n or 0 for n in [*figures, 0, 0, 0][:3])
    if not shown:
        return "This row has no blinds. What are they?"
    if None in figures or not line.big_blind:
        return f'The blinds "{shown[:40]}" are not two whole amounts. What are they?'
    if not line.small_blind and not shown.startswith("0"):
        return "The small blind is missing. What is it?"
    if small and big and len(pair := tokens.amounts(both)[:2]) > 1 and pair != figures:
        return f'The blinds could be "{shown[:40]}" or "{both[:40]}". Which are they?'
    return ""


def _read_ante(draft: Draft, line: Line) -> str:
    text = draft[Role.ANTE]
    if re.fullmatch(r"bb|bba|1 ?bb|big blind", text):
        line.ante = line.big_blind
    else:
        ante = _amount(words.BIG_BLIND_ANTE.sub("", text).replace("bb", "").strip(" ()"))
        if ante is None or ante > _MAX_CHIPS:
            return f'The ante "{text[:30]}" is not one whole amount. What is it?'
        if ante and line.ante not in (0, ante):
            return f"The ante could be {figure(line.ante)} or {figure(ante)}. Which is it?"
        line.ante = ante or line.ante
    return ""


def _check_amounts(line: Line) -> str:
    shown = f"{figure(line.small_blind)}/{figure(line.big_blind)}"
    if line.small_blind > line.big_blind:
        return f'In "{shown}" the small blind is above the big blind. What are they?'
    if line.big_blind > 10 * line.small_blind > 0:
        return f'In "{shown}" the big blind is over ten times the small. Is that right?'
    if line.ante > 2 * line.big_blind:
        return f"The ante of {figure(line.ante)} is far above the big blind. Is that right?"
    return ""


def _amount(text: str) -> int | None:
    text = tokens.LENGTH.sub("", text).strip(" ()") if "min" in text else text
    return 0 if words.NOTHING.fullmatch(text) else tokens.chips(text)
