"""Decide whether what was typed in a box of names can be entered without a preview."""

from collections.abc import Collection

from floor.entries import head_count
from players import roster
from poker.files.names import parse_names, unaccented, unmarked
from poker.files.rosters import read_roster
from poker.refusal import Refusal


def needs_a_preview(text: str, here: Collection[int]) -> bool:
    """Return whether the roster reader leaves out, changes or doubts anything but list numbers.

    `here` has the ids of those who have entered or are ticked. Entering asks about those itself.
    """
    if not text.strip() or head_count.WORDS.fullmatch(text.strip()):
        return False
    try:
        lines = read_roster(text.encode(errors="replace"), "utf_8")
        typed = parse_names(text)
    except Refusal:
        return True  # The preview gives the reason, and keeps the text.
    if [n.name for n in lines if unmarked(n.source)] != typed or any(n.doubt for n in lines):
        return True
    # Only the host knows whether Dana is Dan A.
    return any(
        unaccented(name) != unaccented(player.name) and player.pk not in here
        for name, player in roster.respelt_regulars(typed).items()
    )
