"""Players' names, as they are typed or pasted."""

import re
import unicodedata

from poker.refusal import Refusal

MAX_NAME_LENGTH = 60
_LIST_MARK = re.compile(r"^\s*(?:\d{1,4}[.)]\s*(?=\D)|[-*•]\s+)")


def one_line(text: str) -> str:
    """Single spaces, and no control characters."""
    visible = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def clean_name(text: str) -> str:
    name = one_line(text)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f'"{name[:20]}…" is too long for a name: the most is {MAX_NAME_LENGTH}.')
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def name_key(name: str) -> str:
    """Equal for two spellings that differ only in case."""
    return name.casefold()


def parse_names(text: str) -> list[str]:
    """One name a line, less any numbering or bullets; a single line may use commas instead."""
    lines = text.strip().splitlines()
    if len(lines) == 1:
        lines = re.split(r"[,;]", lines[0])
    names: dict[str, str] = {}
    for line in lines:
        name = clean_name(_LIST_MARK.sub("", line))
        if name_key(name) in names:
            raise Refusal(f"{name} is listed twice. Add an initial to tell them apart.")
        if name:
            names[name_key(name)] = name
    return list(names.values())
