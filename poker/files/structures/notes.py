"""Apply what notes say about lengths and antes to the levels, and ask about what is left over."""

import re

from poker.files.lines import Line
from poker.files.structures import lengths, words
from poker.files.structures.drafts import Draft
from poker.files.structures.tokens import Role

Period = tuple[Draft, Line]

_NO_ANTE = re.compile(
    rf"\b(?:no|not|without|ohne|keine?|sans|sin|sem)\b[a-z ]{{0,12}}(?:{words.ANTE})"
    rf"|(?:{words.ANTE})(?: type)?\W*(?:-(?! ?\w)|(?:0|none|no|false|off|n/a)\b)"
)
_BIG_BLIND_ANTE_FROM = re.compile(
    rf"\W*{words.BIG_BLIND_ANTE.pattern} (?:[a-z]+ ){{1,2}}(?:{words.LEVEL}) \d+(?: on[a-z]*)?\W*"
)


def apply_lengths(rows: list[Period]) -> None:
    notes = [
        [*lengths.stated_lengths(d.note)] if line.kind == "skipped" and not line.doubt else []
        for d, line in rows
    ]
    stated = [statement for found in notes for statement in found]
    ranged = [s for s in stated if s.levels and not s.of_breaks][:50]
    levels = [i for i, (_, line) in enumerate(rows) if line.kind == "level"]
    # A note heads the levels below it, unless every group of levels is followed by its note.
    places = [i for i, found in enumerate(notes) if any(map(_is_general, found))]
    follows = bool(levels and places) and levels[0] < places[0] < levels[-1] < places[-1]
    usual = {s.of_breaks: s for s in reversed(stated) if not s.levels and not s.is_partial}
    numbers = {i: number for number, i in enumerate(levels, 1)}
    for i in sorted(range(len(rows)), reverse=follows):
        usual |= {s.of_breaks: s for s in reversed(notes[i]) if not s.levels}
        line = rows[i][1]
        if line.kind != "skipped" and line.minutes is None:
            own = (s for s in ranged if numbers.get(i, 0) in (s.levels or ()))
            if statement := next(own, usual.get(line.kind == "break")):
                line.minutes, line.doubt = statement.minutes, line.doubt or statement.doubt
    used = {line.minutes for _, line in rows if line.kind == "level"}
    for draft, line in rows:
        if line.kind == "skipped" and (unused := {*lengths.mentioned_minutes(draft.note)} - used):
            line.doubt = line.doubt or f"No level was given {min(unused):g} minutes. Should any be?"


def _is_general(statement: lengths.StatedLength) -> bool:
    return not (statement.levels or statement.of_breaks or statement.is_partial)


def apply_antes(rows: list[Period]) -> None:
    levels = [line for _, line in rows if line.kind == "level"]
    has_antes = any(line.ante for line in levels)
    for draft, line in rows:
        text = draft.note
        if draft.is_header or not words.ANY_ANTE.search(text) or _NO_ANTE.search(text):
            continue
        if line.kind == "level":
            if not line.ante and not draft[Role.ANTE]:
                line.doubt = line.doubt or "This row speaks of an ante, but gives none. What is it?"
        elif not has_antes:
            named = lengths.levels_named(text) or ()
            chosen = [level for number, level in enumerate(levels, 1) if number in named]
            if chosen and _BIG_BLIND_ANTE_FROM.fullmatch(text):
                for level in chosen:
                    level.ante = level.big_blind
            else:
                line.doubt = line.doubt or "No level was given an ante. Should any have one?"
