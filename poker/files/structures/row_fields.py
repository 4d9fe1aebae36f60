"""Sort each row's figures into fields: by the header, by their wording, or by their columns."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from poker.files.matching import any_of, fold_key
from poker.files.rows import Row, Sheet
from poker.files.structures import headers, tokens, untitled_columns, words
from poker.files.structures.headers import Header
from poker.files.structures.tokens import Fields, Role, Token

_MAX_COLUMNS = 40
_LEAD_INS = any_of(rf"{words.LEVEL}|{words.BLINDS}|sb|bb|are|at|for|nlh?e?|play")


@dataclass
class Draft:
    """A row whose figures are being sorted into fields, before it is read as a `Line`."""

    row: Row
    texts: list[str]  # the tidied cells, without those of any table beside this one
    header: Header | None = None
    is_header: bool = False
    fields: Fields = field(default_factory=dict)
    bare_figures: untitled_columns.BareFigures = field(default_factory=dict)
    lead: str = ""  # unfamiliar words before the first figure, which suggest a title or setting
    by_column: bool = False
    doubt: str = ""

    @property
    def text(self) -> str:
        return " ; ".join(filter(None, self.texts))

    @property
    def note(self) -> str:
        """Return the row's text as a note or setting, with keys such as levelMinutes split up."""
        cells = self.row.cells[:12]
        return " ; ".join(tokens.tidy(fold_key(cell)) for cell in cells if cell)


def make_drafts(sheet: Sheet) -> list[Draft]:
    drafts: list[Draft] = []
    beside: list[Draft] = []
    current: list[Header] = []
    titles = [headers.titles_of(row.cells[:_MAX_COLUMNS]) for row in sheet.rows] + [[]]
    second_line = False
    for i, row in enumerate(sheet.rows):
        joined = headers.join_lines(titles[i], titles[i + 1]) if not second_line else None
        found = headers.read_headers(joined or titles[i])
        if found and not second_line:
            drafts += beside
            current, beside = found, []
        if found or second_line:
            drafts.append(Draft(row, titles[i], current[0], is_header=True))
            second_line = bool(found and joined)
            continue
        texts = [tokens.tidy(cell, whole=len(row.cells) > 1) for cell in row.cells[:_MAX_COLUMNS]]
        if not (current and sheet.aligned):
            drafts.append(_by_wording(Draft(row, texts, current[0] if current else None), sheet))
            continue
        starts = [0, *(min(header.roles) for header in current[1:]), _MAX_COLUMNS]
        for n, header in enumerate(current):
            own = [text if j >= starts[n] else "" for j, text in enumerate(texts[: starts[n + 1]])]
            if any(own) or not n:
                (beside if n else drafts).append(_by_header(Draft(row, own, header), header, sheet))
    drafts += beside
    _by_values([d for d in drafts if not d.is_header and not d.by_column], sheet.aligned)
    _find_running_times([d for d in drafts if d.header and not d.is_header])
    return drafts


def _by_header(draft: Draft, header: Header, sheet: Sheet) -> Draft:
    texts, fields = draft.texts, draft.fields
    if sum(map(bool, texts)) == 1 and (" " in draft.text or "/" in draft.text):
        column = next(i for i, text in enumerate(texts) if text)
        if column <= max(header.roles):  # a sentence across the table
            return _by_wording(draft, sheet)
    draft.by_column = True
    for i, role in header.roles.items():
        if i < len(texts) and texts[i]:
            if role is Role.ANTE and role in fields:  # one column for each kind of ante
                if words.NOTHING.fullmatch(fields[role]) or words.YES.fullmatch(fields[role]):
                    fields[role] = texts[i]
                continue
            again = role in fields and role is not Role.RUNNING
            fields[role] = f"{fields[role]}/{texts[i]}" if again else fields.get(role, texts[i])
            # The title "Blinds" may stand over two columns.
            untitled = i + 1 < len(texts) and not "".join(header.titles[i + 1 : i + 2])
            if role is Role.BLINDS and untitled and tokens.chips(texts[i]):
                after = [text for text in texts[i + 1 : i + 3] if text not in ("/", "-")]
                fields[role] += "/" + "".join(after[:1])
    if not fields and sum(map(bool, texts)) > 1:  # Only cells beside the table are filled.
        draft.texts = texts[max(0, min(header.roles) - 1) : max(header.roles) + 2]
    return draft


def _by_wording(draft: Draft, sheet: Sheet) -> Draft:
    lead: list[str] = []
    for i, text in enumerate(draft.texts):
        found = tokens.split(_without_break_length(text, draft))
        if not sheet.aligned and text in ("-", "--"):
            found = [Token(Role.FIGURE, "0")]
        noted = False
        for n, token in enumerate(found):
            if token.role is Role.WORD:
                known = _LEAD_INS.fullmatch(token.text) or headers.role_of(token.text)
                known = known if token.text != "starting" else None
                if not (draft.fields or draft.bare_figures or known):
                    lead.append(token.text)
                noted = noted or not known
            elif token.role not in (Role.FIGURE, Role.CLOCK):
                draft.fields.setdefault(token.role, token.text)
            elif not noted or not (
                draft.fields or draft.bare_figures
            ):  # ignores the 25 in "remove 25"
                draft.bare_figures[
                    i + n * _MAX_COLUMNS if sheet.aligned else len(draft.bare_figures)
                ] = token
    draft.lead = " ".join(lead)
    if draft.header and not words.BREAK.search(draft.lead):
        _by_order(draft, draft.header)
    return draft


def _without_break_length(text: str, draft: Draft) -> str:
    """Remove a break's length from a level's text, as in "200/400, then a 10 min break"."""
    if not words.BREAK.search(text):
        return text
    if not re.search(r"\d ?[/-] ?\d", text) and len(draft.bare_figures) < 2 and not draft.fields:
        return text
    length, pause = tokens.LENGTH.pattern, words.BREAK.pattern
    text, before = re.subn(rf"{length}\.? (?:de |of )?{pause}", " break", text)
    return text if before else re.sub(rf"{pause}.*", "break", text)


def _by_order(draft: Draft, header: Header) -> None:
    """Match bare figures to the header's columns in order.

    When spaces separate the cells, an empty cell leaves no trace. It is nearly always the ante.
    """
    wanted = [r for r in header.roles.values() if r not in (Role.NOTES, Role.TYPE, Role.FLAG)]
    if Role.BLINDS in draft.fields:
        wanted = [role for role in wanted if role not in (Role.SMALL, Role.BIG)]
    elif Role.BLINDS in wanted:
        at = wanted.index(Role.BLINDS)
        wanted[at : at + 1] = [Role.SMALL, Role.BIG]
    wanted = [role for role in wanted if role not in draft.fields]
    if len(wanted) == len(draft.bare_figures) + 1 and Role.ANTE in wanted:
        wanted.remove(Role.ANTE)
    if len(wanted) == len(draft.bare_figures):
        draft.fields |= {
            r: p.text for r, p in zip(wanted, draft.bare_figures.values(), strict=True)
        }
        draft.bare_figures = {}


def _by_values(drafts: list[Draft], aligned: bool) -> None:
    groups: dict[tuple[object, ...], list[Draft]] = defaultdict(list)
    leads = Counter(
        bool(d.lead) for d in drafts if len(d.bare_figures) > 1 or Role.BLINDS in d.fields
    )
    in_other_table = False
    for d in drafts:
        figures = bool(d.bare_figures or d.fields)
        if not figures and words.OTHER_TABLE.search(d.text) and len(d.text) < 60:
            in_other_table = bool(groups)
        worded = Role.BLINDS in d.fields or Role.BIG in d.fields
        titled = d.lead and leads[False] >= leads[True] and len(d.bare_figures) < 3
        if words.BREAK.search(d.text) and not worded and len(d.bare_figures) < 3:
            if aligned:
                groups[False, False, 0].append(d)
                groups[True, False, 0].append(d)
            elif any(token.role is Role.CLOCK for token in d.bare_figures.values()):
                groups[True, False, len(d.bare_figures)].append(d)
        elif figures and (not titled or (worded and d.fields.keys() - {Role.BLINDS})):
            groups[worded, in_other_table, 0 if aligned else len(d.bare_figures)].append(d)
    for (has_blinds, *_), group in groups.items():
        said = Counter(role for d in group for role in d.fields)
        known = {role for role, count in said.items() if 2 * count > len(group)} - {Role.BLINDS}
        bigs = [_big_blind(d.fields) for d in group]
        known |= {Role.BLINDS} if has_blinds else set()
        roles, doubt = untitled_columns.infer([d.bare_figures for d in group], bigs, known)
        for d in group:
            for key, role in roles.items():
                if key in d.bare_figures:
                    d.fields.setdefault(role, d.bare_figures[key].text)
                    if d.bare_figures[key].role is Role.FIGURE and _big_blind(d.fields):
                        d.doubt, doubt = d.doubt or doubt, ""
            if doubt and _big_blind(d.fields):
                d.doubt, doubt = doubt, ""


def _big_blind(fields: Fields) -> int | None:
    figures = tokens.amounts(fields.get(Role.BLINDS, ""))
    return figures[1] if len(figures) > 1 else tokens.chips(fields.get(Role.BIG, ""))


def _find_running_times(drafts: list[Draft]) -> None:
    """Check whether a column called "Time" holds running times rather than lengths."""
    timed = [d for d in drafts if d.fields.get(Role.LENGTH, "")[:1].isdigit()]
    title = timed[0].header.title(Role.LENGTH) if timed and timed[0].header else ""
    is_vague = re.search(r"time|zeit|temps|tiempo|tempo", title)
    if is_vague and untitled_columns.is_running([d.fields[Role.LENGTH] for d in timed]):
        for d in timed:
            d.fields[Role.RUNNING] = d.fields.pop(Role.LENGTH)
