"""Separate a player's name from the address, answer or note that is written beside it."""

import re
import unicodedata
from dataclasses import replace
from email.utils import parseaddr

from poker.files.matching import MAX_CELL_LENGTH, any_of, fold
from poker.files.names import MAX_NAME_LENGTH, MAX_NAMES, one_line, unmarked
from poker.files.roster_lines import NameLine
from poker.files.rosters.answers import CROSSED, EMPTY_BOX, answer_in, is_unsure

EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
# JR in capitals with no full stop is not a suffix, since it may be a player's name.
SUFFIX = r"(?:[JjSs]n?r\.?|[JS]R\.|(?i:ii|iii|iv|esq|ph\.?d)\.?|M\.?D\.?)"
_NOT_A_NAME = re.compile(
    r"yes|no|y|n|x|true|false|ja|nein|oui|non|si|sim|nao|(?:un|not )?paid|cash|card|venmo|paypal"
    r"|owes|maybe|confirmed|in|out|bezahlt|paye|pago|pagado"
)
_REMARK_START = re.compile(r" ?[(\[]| [-–—=] ?|[–—]|[,:] ")
# A sum of money, a payment or a telephone number is removed without a question.
_HARMLESS = re.compile(
    r"(?i)(?<=.)(?:(?: [-–—]|[,:]| \()? ?(?<!\w)(?:[$€£] ?\d|\d[\d.,]{0,8} ?[$€£])"
    r"| (?:(?:un|not )?paid|owes)\b|(?: [-–—]|[,:])? \(?\+?\d[\d ()-]{7,16}\d\)?$)"
)
_DOUBTFUL_REMARK = re.compile(
    r"(?i) ?\(?\+ ?\d(?![\d ]{5})| \(?[x×] ?\d\)?$| ?\?+$| (?:maybe|tbc|cancell?ed|can['’]t)\b"
)
_LAST_WORD = re.compile(
    r" (?:is )?(?:yes|no|in|(?:dropped )?out|reserve|sick|away|(?:running )?late|not [a-z]+ing"
    r"|YES|NO|IN|OUT)!*$"
)
_FIRST_WORD = re.compile(r"(?i)(reserve|standby|wait ?list|maybe)(?: \d)?[ :–—-]+(\w.*)")
_AND = re.compile(r" ?\+ ?(?=[^\W\d])| (?:&|and|und) ")
_UNNAMED = any_of(
    r"guests?|friends?|wife|husband|partner|[gb]f|(?:girl|boy)friend|brother|sister|son|daughter"
    r"|dad|m[ou]m|mate|one|two|other|more|co|mrs?"
)
_FIRST_NAMES = re.compile(r"(?:Si|Sim|Ja|In|Ok|Trae|[XYN])\b")
_SUFFIX_OR_BRACKET = re.compile(rf", ?{SUFFIX}(?=$|[, ])| \([^()]*\)$")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|\*\*|&nbsp;?|mailto:")


def could_be_name(cell: str) -> bool:
    text = fold(cell)
    letters = sum(map(str.isalpha, text))
    mostly_letters = letters > 2 * sum(map(str.isdigit, text)) - 2 and letters > 0
    is_position = re.fullmatch(
        r"(?:table|seat|tisch|mesa) ?\d+|\d+(?:st|nd|rd|th)(?: place)?", text
    )
    return mostly_letters and not (
        _NOT_A_NAME.fullmatch(text) or is_position or EMAIL.fullmatch(text)
    )


def without_answer(text: str) -> str:
    """Return "Bob" from "Bob - arriving at 8pm", which would otherwise look like a note."""
    opening = _REMARK_START.search(text)
    return text[: opening.start()] if opening and answer_in(text[opening.end() :]) else text


def without_emoji(text: str) -> str:
    """Remove ticks, suits and other emoji, with their joiners and skin tones."""
    text = "".join(" " if unicodedata.category(c) == "So" and c != "\ufffd" else c for c in text)
    return one_line(re.sub("[\u0336\ufe0f\U0001f3fb-\U0001f3ff]|(?<= )\u200d", "", text))


def split_list(text: str) -> list[str]:
    """Split a line into players. A comma may be part of a name, as in "Doe, Jane"."""
    if re.fullmatch(r'"[^"]*"', text):
        text = text[1:-1]
    groups = [group for group in text.split(";") if group.strip()]
    is_surname_first = (len(groups) > 1 or "@" in text) and (
        all(group.count("<") == 1 and group.rstrip().endswith(">") for group in groups)
        or all(group.count(",") == 1 and "@" not in group for group in groups)
    )
    separator = ";" if is_surname_first else r"[,;\t|]| and | [&/] "
    # Text in quotes or brackets is matched first, so that it is never split.
    marks = re.finditer(rf'"(?:\\.|[^"\\]){{0,99}}"|\([^()]{{0,99}}\)|({separator})', text)
    cuts = [mark.span() for mark in marks if mark[1]][: 2 * MAX_NAMES]
    parts: list[str] = []
    for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(text), 0)], strict=True):
        part = text[start:end].strip()
        if parts and re.fullmatch(rf"{SUFFIX}(?: <.*)?", part):
            parts[-1] += f", {part}"
        elif part:
            parts.append(part if "@" in part else part.replace('"', ""))
    return parts


def read_names(line: NameLine, text: str) -> list[NameLine]:
    """Return a copy of the line for each player in a text such as "Sarah + Tom", or with none.

    Any `doubt` that the line already has is the rest of a sentence that starts with their name.
    """
    box = EMPTY_BOX.search(text[:MAX_CELL_LENGTH].partition("@")[0])
    text, address = _split_address(unmarked(_MARKUP.sub(" ", text[:MAX_CELL_LENGTH])))
    crossed = CROSSED.search(text) or box
    text, remark = _split_remark(without_emoji(text))
    remark = crossed[0] if crossed else remark
    first, *others = _AND.split(text, maxsplit=9)
    named = [other for other in others if not _UNNAMED.search(fold(other))]
    answer = answer_in(remark) if "+" not in remark else ""
    line = replace(line, email=line.email or address, answer=answer or line.answer)
    if others and _UNNAMED.fullmatch(fold(first)):  # Mr & Mrs Lee
        doubt = f'Is "{text}" one player, or several?'
        return [replace(line, name=text[:MAX_NAME_LENGTH], doubt=doubt)]
    if len(named) < len(others):
        remark = remark or text[len(first) :].strip()
    lines = [_named(line, first, remark)]
    lines += [_named(replace(line, email=""), other, remark) for other in named]
    return [each for each in lines if each.name] or lines[:1]


def _split_address(text: str) -> tuple[str, str]:
    """Return the text without its email address, and the address."""
    if "@" not in text or not (found := EMAIL.search(text)):
        return text, ""
    name, address = parseaddr(text)
    # A row that is not in a mail header's form, such as "Ann ann@example.com", keeps its words.
    is_a_header = text.endswith(f"<{address}>") or text == f"{address} ({name})"
    if not (is_a_header and EMAIL.fullmatch(address)):
        name, address = re.sub(r'<\s*>|\(\)|\[\s*\]|"', "", text.replace(found[0], "")), found[0]
    return re.sub(r"^'(.*)'$", r"\1", name.replace(address, "").strip()), address


def _split_remark(text: str) -> tuple[str, str]:
    """Return the name without any remark, and the remark too if the host should be asked."""
    if label := _FIRST_WORD.fullmatch(text):
        text = f"{label[2]} - {label[1]}"
    doubtful = [found.start() for found in _DOUBTFUL_REMARK.finditer(text)]
    harmless = [found.start() for found in _HARMLESS.finditer(text)]
    for opening in _REMARK_START.finditer(text, 1):
        rest = text[opening.end() :].rstrip(")]")
        if _is_remark(opening[0], rest):
            is_familiar = answer_in(rest) == "yes" or re.match(r"[$€£+]?\d|$", rest)
            (harmless if is_familiar else doubtful).append(opening.start())
    if not (doubtful or harmless):
        doubtful = [found.start() for found in _LAST_WORD.finditer(text)]
    at = min(doubtful + harmless, default=len(text))
    remark = text[at:].strip(" ,:-–—=")
    asks = doubtful or (is_unsure(remark) and not re.search(r"\d{5}", remark))
    return text[:at], remark.strip("()[]") if asks else ""


def _is_remark(opening: str, rest: str) -> bool:
    if opening == ", ":  # After a comma, Si is a first name.
        return bool(answer_in(rest)) and len(rest) > 1 and not _FIRST_NAMES.match(rest)
    if opening.strip() in "([":  # A figure, a letter or a surname tells namesakes apart.
        return len(rest) > 1 and (bool(answer_in(rest)) or rest[0].islower())
    return " " in opening or bool(answer_in(rest))


def _named(line: NameLine, text: str, remark: str) -> NameLine:
    name = text.strip(" ,;:|-–*_~@")
    ending = "".join(_SUFFIX_OR_BRACKET.findall(name))
    name = _SUFFIX_OR_BRACKET.sub("", name)
    last, comma, first = (part.strip() for part in name.partition(","))
    is_several = "," in first or (" " in last and " " in first) or re.search(r"[;|/]", name)
    doubt = f'Is "{name}" one player, or several?' if is_several and not line.email else ""
    if comma and "," not in first and could_be_name(first):
        name = f"{first} {last}"
    name += re.sub(r"^,(?! )", ", ", ending)
    if not any(map(str.isalpha, name)):
        doubt = line.email and f"There is no name beside {line.email}. Who is it?"
        return replace(line, reason="no name", doubt=doubt)
    if len(name) > MAX_NAME_LENGTH:
        doubt = f"This is too long for a name: the most is {MAX_NAME_LENGTH}. What is it?"
    elif "\ufffd" in name or re.search(r"\w\?\w", name):
        doubt = f'"{name}" has lost a letter. How is it spelled?'
    elif remark:
        doubt = f'{name} is marked "{remark[:30]}". Who is playing?'
    elif line.doubt:
        doubt = f"{name} {line.doubt}"
    return replace(line, name=name[:MAX_NAME_LENGTH].strip(), doubt=doubt)
