"""Separate a player's name from the address, answer or note that is written beside it."""

import re
import unicodedata
from typing import NamedTuple

from poker.files.matching import any_of, fold
from poker.files.names import MAX_NAME_LENGTH, MAX_NAMES, one_line, unmarked
from poker.files.rosters.name_columns import EMAIL, SUFFIX, could_be_name

_YES = (
    r"yes|yep|yeah|y|true|1|x|ok|sure|(?:i'?m |i am |count me |checked[ -])?in$|going|attending"
    r"|coming|playing|accepted|confirmed|registered|(?:i'll|will) (?:be there|attend|play)"
    r"|definitely|ja|dabei|zugesagt|oui|presente?|si|sim|confirmad[oa]|[✅✓✔☑👍]"
)
_YES_OR_HARMLESS_NOTE = re.compile(
    rf"(?:{_YES}|(?:un|not |has )?paid|owes|cash|venmo|paypal|host(?:ing)?|dealer|dealing"
    r"|(?:(?:will|i'll) be |running |a bit )?late|bringing|brings|(?:will|i'll) (?:bring|pay)"
    r"|arriv(?:ing|es)|bezahlt|bringt|paye|apporte|pagado|pago|trae|traz)(?![a-z\d])"
)
_UNSURE = any_of(
    r"^(?:no|n|nope|false|0|nein|non|nao)(?=$|[,.!])|^(?:i'?m )?out|^away|^sick|^sorry|^if"
    r"|can'?t|cannot|won'?t|unable|not (?:going|coming|playing|attending|sure|this|in|respon[a-z]+)"
    r"|no (?:response|reply|answer|show)|declined?|cancell?ed|dropped|withdr[ae]wn?|invited|pending"
    r"|awaiting|interested|wait(?:ing)? ?-?list(?:ed)?|reserve|maybe|might|probably|unsure|tb[cd]"
    r"|tentative|vielleicht|abgesagt|nicht|peut-etre|absente?|quizas|talvez|no puedo|\+ ?\d"
)
_CROSSED = re.compile(r"[❌❎✖✗✘☒🚫⛔👎❓❔🤔🤷\u0336]|~[^~]+~")
_REMARK_START = re.compile(r" ?[(\[]| [-–—] ?|[–—]|[,:] ")
_MONEY = re.compile(r"(?: [-–—]|[,:]| \()? ?(?<!\w)(?:[$€£] ?\d|\d[\d.,]{0,8} ?[$€£])")
_DOUBTFUL_REMARK = re.compile(
    r"(?i) ?\(?\+ ?\d| \(?[x×] ?\d\)?$| ?\?+$| (?:maybe|tbc|cancell?ed|can['’]t)\b"
)
_AND = re.compile(r" ?\+ ?(?=[^\W\d])| (?:&|and|und) ")
_UNNAMED = any_of(
    r"guests?|friends?|wife|husband|partner|[gb]f|(?:girl|boy)friend|brother|sister|son|daughter"
    r"|dad|m[ou]m|mate|one|two|other|more|co|mrs?"
)
_FIRST_NAMES = re.compile(r"(?:Si|Sim|Ja|In|Ok|Trae|[XYN])\b")
_LAST_SUFFIX = re.compile(rf", ?({SUFFIX})(?=$|,)")
_MARKUP = re.compile(r"</?[a-z]{1,6}>|\*\*|&nbsp;?")


class ParsedName(NamedTuple):
    name: str
    email: str
    doubt: str


def is_yes(answer: str) -> bool:
    return bool(_YES_OR_HARMLESS_NOTE.match(fold(answer))) and not is_unsure(answer)


def is_unsure(answer: str) -> bool:
    return bool(_UNSURE.search(fold(answer)) or _CROSSED.search(answer))


def without_answer(text: str) -> str:
    """Return "Bob" from "Bob - arriving at 8pm", which would otherwise look like a note."""
    opening = _REMARK_START.search(text)
    if opening and (is_yes(rest := text[opening.end() :]) or is_unsure(rest)):
        return text[: opening.start()]
    return text


def split_list(text: str) -> list[str]:
    """Split a line into players. A comma may be part of a name, as in "Doe, Jane"."""
    if re.fullmatch(r'"[^"]*"', text):
        text = text[1:-1]
    groups = [group for group in text.split(";") if group.strip()]
    is_surname_first = len(groups) > 1 and (
        all(group.count("@") == 1 and group.rstrip().endswith(">") for group in groups)
        or all(group.count(",") == 1 and "@" not in group for group in groups)
    )
    separator = ";" if is_surname_first else r"[,;\t|]| and | & "
    # Text in quotes or brackets is matched first, so that it is never split.
    marks = re.finditer(rf'"[^"]{{0,99}}"|\([^()]{{0,99}}\)|({separator})', text)
    cuts = [mark.span() for mark in marks if mark[1]][: 2 * MAX_NAMES]
    parts: list[str] = []
    for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(text), 0)], strict=True):
        part = text[start:end].replace('"', "").strip()
        if parts and re.fullmatch(rf"{SUFFIX}(?: <.*)?", part):
            parts[-1] += f", {part}"
        elif part:
            parts.append(part)
    return parts


def read_names(text: str) -> list[ParsedName]:
    """Return one name, which may be empty, or several for a text such as "Sarah + Tom"."""
    text = unmarked(_MARKUP.sub(" ", text))
    email = found[0] if "@" in text and (found := EMAIL.search(text)) else ""
    if email:
        text = re.sub(r"<>|\(\)", "", text.replace(email, ""))
    crossed = _CROSSED.search(text)
    # Remove ticks, suits and other emoji, with their joiners and skin tones.
    text = "".join(" " if unicodedata.category(c) == "So" and c != "\ufffd" else c for c in text)
    text = one_line(re.sub("[\u0336\ufe0f\U0001f3fb-\U0001f3ff]|(?<= )\u200d", "", text))
    text, remark = _split_remark(text)
    remark = crossed[0] if crossed else remark
    first, *others = _AND.split(text, maxsplit=9)
    if others and _UNNAMED.fullmatch(fold(first)):  # Mr & Mrs Lee
        return [ParsedName(text[:MAX_NAME_LENGTH], email, f'Is "{text}" one player, or several?')]
    named = [other for other in others if not _UNNAMED.search(fold(other))]
    if len(named) < len(others):
        remark = remark or text[len(first) :].strip()
    names = [
        _parse_name(first, email, remark),
        *(_parse_name(other, "", remark) for other in named),
    ]
    return [parsed for parsed in names if parsed.name] or names[:1]


def _split_remark(text: str) -> tuple[str, str]:
    """Return the name without any remark, and the remark too if the host should be asked."""
    cuts = [(found.start(), True) for found in [_DOUBTFUL_REMARK.search(text)] if found]
    cuts += [(found.start(), False) for found in [_MONEY.search(text)] if found and found.start()]
    if paid := re.search(r"(?i) (?:un|not )?paid\b", text):
        cuts.append((paid.start(), False))
    for opening in _REMARK_START.finditer(text):
        rest = text[opening.end() :].rstrip(")]")
        is_dash = opening[0].strip() in "-–—" and opening[0].startswith(" ")
        # After a comma, Si is a first name. In brackets, a figure or letter tells namesakes apart.
        is_name = (opening[0] == ", " and _FIRST_NAMES.match(rest)) or (
            not is_dash and len(rest) == 1
        )
        if not opening.start() or is_name:
            continue
        if is_unsure(rest) or is_yes(rest) or is_dash:
            cuts.append((opening.start(), not (is_yes(rest) or re.match(r"[$€£+]?\d|$", rest))))
            cuts += [(opening.start(), True)] * is_unsure(rest)
    if not cuts:
        return text, ""
    at = min(start for start, _ in cuts)
    asks = any(ask for _, ask in cuts) or is_unsure(text[at:])
    return text[:at], text[at:].strip(" ,:-–—") if asks else ""


def _parse_name(text: str, email: str, remark: str) -> ParsedName:
    name = text.strip(" ,;:|-–*_~@")
    suffix = _LAST_SUFFIX.search(name)
    name = name.replace(suffix[0], "", 1) if suffix else name
    last, comma, first = (part.strip() for part in name.partition(","))
    several = name if "," in first or (" " in last and " " in first) else ""
    if comma and "," not in first and could_be_name(first):
        name = f"{first} {last}"
    name += f", {suffix[1]}" if suffix else ""
    if not any(map(str.isalpha, name)):
        return ParsedName("", email, "")
    doubt = ""
    if len(name) > MAX_NAME_LENGTH:
        doubt = f"This is too long for a name: the most is {MAX_NAME_LENGTH}. What is it?"
    elif "\ufffd" in name or re.search(r"\w\?\w", name):
        doubt = f'"{name}" has lost a letter. How is it spelled?'
    elif remark:
        doubt = f'{name} is marked "{remark[:30]}". Who is playing?'
    elif several and not email:
        doubt = f'Is "{several}" one player, or several?'
    return ParsedName(name[:MAX_NAME_LENGTH].strip(), email, doubt)
