"""Decide whether what was typed in a box of names can be entered without a preview."""

import re
from collections.abc import Collection

from floor.entries import head_count
from players import roster
from poker.files.names import MAX_NAMES, name_key, parse_names, unaccented, unmarked
from poker.files.rosters import read_roster
from poker.refusal import Refusal

# Columns and tick boxes are not plain numbering, although `parse_names` removes them.
_LAYOUT = re.compile(r"[^\W\d] {0,9}\t[ \t]{0,9}\S|[☐☑]|\[[ xX]?\]")


def needs_a_preview(text: str, here: Collection[int]) -> bool:
    """Return whether the roster reader leaves out, changes or doubts anything but list numbers.

    `here` has the ids of those who have entered or are ticked. Entering asks about those itself.
    """
    if not text.strip() or head_count.WORDS.fullmatch(text.strip()):
        return False
    try:
        lines = read_roster(text.encode(errors="replace"), "utf_8")
    except Refusal:
        # The preview gives the reason. A list that is too long to enter is refused as it is.
        return sum(bool(unmarked(line)) for line in text.splitlines()) <= MAX_NAMES
    if any(line.doubt or (line.reason and unmarked(line.source)) for line in lines):
        return True
    guessed = [line.name for line in lines if line.guess]
    if _LAYOUT.search(text) or set(map(name_key, guessed)) - roster.known_as(guessed).keys():
        return True
    typed = [line.name for line in lines if line.name]
    try:
        if typed != parse_names(text):
            return True
    except Refusal:
        return True
    # Only the host knows whether Dana is Dan A.
    return any(
        unaccented(name) != unaccented(player.name) and player.pk not in here
        for name, player in roster.respelt_regulars(typed).items()
    )
