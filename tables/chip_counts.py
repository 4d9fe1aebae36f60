"""Chip counts, checked against the chips in play."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from django import forms
from django.utils.translation import gettext

from common import languages
from common.forms.base_form import Form
from common.forms.fields import MAX_CHIPS, ByEntryField
from players import entries
from players.models import Entry
from poker.amounts import parse_chips
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from poker.words import capitalised, counted
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

StackChange = tuple[int, int, int]  # the entry, and its stack before and after

_STACK_KINDS = (
    *("count_chips", "set_stack", "pick_up", "add_on", "rebuy", "rebuy_at_table"),
    *("add_on_many", "give_chips", "set_starting_stack"),
)


class ChipCountForm(Form):
    stacks = ByEntryField()
    override = forms.BooleanField(required=False)


class ChipCount(SideEffects):
    counts: list[StackChange]
    agrees: bool  # Everyone was counted, and the total matches the chips in play.
    were_uncounted: NotRequired[list[int]]


def undo_chip_count(context: Context, command: Command, details: ChipCount) -> None:
    restore_stacks(context, details["counts"])
    mark_uncounted(details.get("were_uncounted", []))


def describe_chip_count(details: ChipCount, say: Wording) -> str:
    players = counted(len(details["counts"]), "player")
    if details["agrees"]:
        return f"Chips are counted for {players}: they match the chips in play"
    return f"Chips are counted for {players}"


@command(
    "count_chips",
    form=ChipCountForm,
    undo=undo_chip_count,
    describe=describe_chip_count,
    roles=FLOOR,
    public=True,
    clashes=(Clash(_STACK_KINDS, same="player"),),
)
def count_chips(
    context: Context, *, stacks: Mapping[int, str], override: bool = False
) -> ChipCount:
    context.require_running()
    counts = read_stacks(context.tournament, stacks)
    if not counts:
        raise Refusal("Enter at least one count.")
    totals = entries.totals(context.tournament)
    fault = discrepancy(totals, list(counts.values()))
    if fault and not override:
        raise Refusal(fault, Remedy("Save it anyway"))
    changes = set_stacks(context, counts)
    context.tournament.deal_on_tv = None
    is_complete = len(counts) == totals.live
    were_uncounted = [entry.pk for entry in counts if entry.is_uncounted]
    mark_uncounted([], among=were_uncounted)
    return {
        "counts": changes,
        "overridden": bool(fault),
        "agrees": is_complete and not fault,
        "were_uncounted": were_uncounted,
    }


def mark_uncounted(uncounted: Sequence[int], *, among: Sequence[int] = ()) -> None:
    """Mark these entries' stacks as unknown, and those of the rest of `among` as known."""
    Entry.objects.filter(pk__in=among).update(is_uncounted=False)
    Entry.objects.filter(pk__in=uncounted).update(is_uncounted=True)


def read_stacks(tournament: Tournament, typed: Mapping[int, str]) -> dict[Entry, int]:
    """Parse the stacks that were typed for live entries. Each refusal names the player."""
    live = entries.live(tournament).in_bulk(typed)
    stacks = {}
    for entry, text in typed.items():
        if entry not in live:
            entries.require_live(entries.find(tournament, entry))
        try:
            chips = stacks[live[entry]] = parse_chips(text)
        except Refusal as refusal:
            raise Refusal(f"{live[entry].name}: {_unreadable(text, refusal)}") from None
        if not chips:
            raise Refusal(
                gettext("%(name)s: With no chips, bust them out instead.")
                % {"name": live[entry].name}
            )
        if not 0 < chips <= MAX_CHIPS:
            raise Refusal(gettext("%(name)s: That is too many chips.") % {"name": live[entry].name})
    return stacks


def _unreadable(text: str, refusal: Refusal) -> str:
    """The parser explains only in English, so a table that reads another language is told less."""
    if languages.locale_in_force() == languages.ENGLISH:
        return str(refusal)
    return gettext("“%(text)s” is not a number of chips.") % {"text": text[:20]}


def discrepancy(totals: entries.Totals, stacks: list[int]) -> str:
    """Say how a count differs from the chips in play. Return "" if it does not.

    A count of only some of the players is wrong only if it is too high.
    """
    total, in_play = sum(stacks), totals.chips
    gap = abs(total - in_play)
    if total > in_play:
        return (
            f"The count comes to {figure(total)}: "
            f"{figure(gap)} more than the {figure(in_play)} in play."
        )
    if total < in_play and len(stacks) == totals.live:
        return (
            f"The count comes to {figure(total)}: "
            f"{figure(gap)} less than the {figure(in_play)} in play."
        )
    return ""


def restore_stacks(context: Context, changes: Sequence[StackChange]) -> None:
    """Take back what `set_stacks` did, unless one of those stacks has changed since."""
    context.require_running()
    earlier = {}
    for entry, before, after in changes:
        player = entries.find(context.tournament, entry)
        if player.stack != after:
            raise Refusal(
                f"{player.name}'s stack has changed since. Count the chips again instead."
            )
        earlier[player] = before
    set_stacks(context, earlier)


def set_stacks(context: Context, stacks: Mapping[Entry, int]) -> list[StackChange]:
    changes = [(entry.pk, entry.stack, chips) for entry, chips in stacks.items()]
    for hand in seats.open_hands(context.tournament):
        if any(entry.pk in hand.entries for entry in stacks):
            label = capitalised(hand.table.label)
            raise Refusal(f"{label} is in a hand. Finish it, or void it, first.")
    for entry, chips in stacks.items():
        entry.stack = chips
    Entry.objects.bulk_update(stacks, ["stack"])
    return changes
