"""Read one row of a structure by itself, as a level, a break or neither."""

import re

from poker.files.lines import Line, skipped
from poker.files.structures import lengths, tokens, words
from poker.files.structures.row_fields import Draft
from poker.files.structures.tokens import BLIND_ROLES, Role

NOTE = "a title, setting or note"
_MAX_CHIPS = 10**12
_MISTYPED = re.compile(r"(?<![a-z])[\dloi]{2,13}(?![a-jl-z])")
_DIGITS = str.maketrans("loi", "101")


def read_line(draft: Draft, *, counts_down: bool) -> Line:
    line = Line(draft.row.number, draft.row.source)
    fields = draft.fields
    if draft.is_header:
        return skipped(line.row, line.source, "the header")
    blinds = [fields[role] for role in BLIND_ROLES if role in fields]
    figures = [text for text in blinds if re.match(r"\W{0,2}[1-9]|0[.,]\d|[li][\do]{2}", text)]
    unit = draft.header.unit if draft.header else None
    if _is_break(draft, has_blinds=bool(figures)):
        line.kind = "break"
        line.minutes, line.doubt = lengths.read_length(
            _break_length(draft), unit, counts_down=counts_down
        )
    elif figures:
        line.kind = "level"
        length = fields.get(Role.LENGTH, "")
        if not length and tokens.LENGTH.fullmatch(fields.get(Role.ANTE, "")):
            length = fields.pop(Role.ANTE) if not fields[Role.ANTE].endswith("m") else ""
        if not length and draft.by_column:
            length = next((t for t in draft.texts if re.fullmatch(r"\d{1,3} ?min[a-z.]*", t)), "")
        line.minutes, length_doubt = lengths.read_length(length, unit, counts_down=counts_down)
        line.doubt = _read_amounts(draft, line) or length_doubt or draft.doubt
        flag = fields.get(Role.FLAG, "")
        if not line.doubt and (words.YES.fullmatch(flag) or re.match("[1-9]", flag)):
            line.doubt = "This level is marked as a break. Is it one, or does one follow it?"
    else:
        line.reason = NOTE if re.search(r"\w", draft.text) else "a ruled line"
    return line


def _is_break(draft: Draft, *, has_blinds: bool) -> bool:
    fields = draft.fields
    flag = draft.header.title(Role.FLAG) if draft.header else ""
    if words.YES.fullmatch(fields.get(Role.FLAG, "")) and (not has_blinds or flag.startswith("is")):
        return True
    if has_blinds:
        # A break that is mentioned in a level's notes does not make the level a break.
        named = [fields.get(role, "") for role in (Role.NUMBER, Role.TYPE, *BLIND_ROLES)]
        named.append(draft.lead)
        alone = re.sub(r"\d+ ?[a-z']*", "", fields.get(Role.NUMBER, "")).strip()
        if fields.get(Role.NUMBER, "")[:1].isdigit() and alone and Role.BIG in fields:
            named[0] = ""  # "4 (break)"
        if any(words.BREAK.search(text) and not words.REMARK.search(text) for text in named):
            return True
        unworded = not draft.by_column and Role.BLINDS not in fields and Role.BIG not in fields
        return unworded and bool(words.BREAK.search(draft.text))
    if words.BREAK.search(draft.text) or re.match("[1-9]", fields.get(Role.FLAG, "")):
        return True
    length = fields.get(Role.LENGTH, "")
    if words.COLOUR_UP.search(draft.text):
        return bool(re.match("[0:]*[1-9]", length) or tokens.LENGTH.search(draft.text))
    zeros = all(fields.get(role) == "0" for role in (Role.SMALL, Role.BIG))
    return bool(length) and (zeros or fields.get(Role.BLINDS) in ("0/0", "0/0/0"))


def _break_length(draft: Draft) -> str:
    own = draft.fields.get(Role.LENGTH, "")
    if own[:1].isdigit() and not words.BREAK.search(own) and not words.NOTHING.fullmatch(own):
        return own
    if re.match("[1-9]", flag := draft.fields.get(Role.FLAG, "")) and flag != "1":
        return flag
    placed = (draft.fields.get(Role.NUMBER), draft.fields.get(Role.RUNNING))
    texts = [t for t in draft.texts if t and (t not in placed or words.BREAK.search(t))]
    if stated := tokens.LENGTH.search(" ; ".join(texts)):
        return stated[0]
    for text in texts:
        # "Break 2" is a name, and "Break 10" a length.
        bare = re.fullmatch(
            rf"(?:{words.BREAK.pattern}\W*)?(0:\d\d(?::00)?|[1-9]?[05](?::00)?)\)?", text
        )
        if bare and bare[1] != "0" and (text != texts[0] or len(texts) == 1):
            return bare[1]
    return ""


def _read_amounts(draft: Draft, line: Line) -> str:
    """Set the line's blinds, ante and limits to the best guess. Return a question if in doubt."""
    fields = draft.fields
    together = fields.get(Role.BLINDS, "")
    if not {Role.SMALL, Role.BIG} <= fields.keys():
        together = together or fields.get(Role.SMALL) or fields.get(Role.BIG, "")
    ante_text = fields.get(Role.ANTE, "")
    if together and not {Role.SMALL, Role.BIG} <= fields.keys():
        shown = together
        corrected = _MISTYPED.sub(lambda found: found[0].translate(_DIGITS), together)
        figures = tokens.amounts(
            tokens.LENGTH.sub("", corrected) if "min" in corrected else corrected
        )
        if len(figures) > 3 or re.search(
            r"\d[a-jlno-z¢]|\d (?:ce?n?ts?|pence)|^-|\b[li][\do]{2}", together
        ):
            figures = [*figures[:2], None]
    else:
        shown = f"{fields[Role.SMALL]}/{fields[Role.BIG]}"
        figures = [_amount(fields[Role.SMALL]), _amount(fields[Role.BIG])]
    if len(figures) == 1 and figures[0] and figures[0] <= _MAX_CHIPS:
        is_small = Role.SMALL in fields
        line.big_blind = 2 * figures[0] if is_small else figures[0]
        line.small_blind = line.big_blind // 2
        return f"Only one blind is given. Are they {line.small_blind:,}/{line.big_blind:,}?"
    figures = [None if figure and figure > _MAX_CHIPS else figure for figure in figures]
    line.small_blind, line.big_blind, line.ante = (n or 0 for n in [*figures, 0, 0, 0][:3])
    if None in figures or not line.big_blind:
        return f'The blinds "{shown[:40]}" are not two whole amounts. What are they?'
    if re.fullmatch(r"bb|bba|1 ?bb|big blind", ante_text):
        line.ante = line.big_blind
    elif ante_text:
        ante = _amount(words.BIG_BLIND_ANTE.sub("", ante_text).replace("bb", "").strip(" ()"))
        if ante is None or ante > _MAX_CHIPS:
            return f'The ante "{ante_text[:30]}" is not a whole amount. What is it?'
        line.ante = ante or line.ante
    line.limits = tuple(
        n for n in tokens.amounts(fields.get(Role.LIMITS, "")) if n and n <= _MAX_CHIPS
    )
    if not line.small_blind and not shown.startswith("0"):
        return "The small blind is missing. What is it?"
    if line.small_blind > line.big_blind:
        return f'In "{shown[:40]}" the small blind is above the big blind. What are they?'
    if line.big_blind > 10 * line.small_blind > 0:
        return f'In "{shown[:40]}" the big blind is over ten times the small. Is that right?'
    if line.ante > 2 * line.big_blind:
        return f"The ante of {line.ante:,} is far above the big blind. Is that right?"
    return ""


def _amount(text: str) -> int | None:
    return 0 if words.NOTHING.fullmatch(text) else tokens.chips(text)
