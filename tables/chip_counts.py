"""Chip counts, checked against the chips in play."""

from collections.abc import Mapping

from common.fields import MAX_CHIPS
from players import entries
from players.models import Entry
from poker.amounts import parse_chips
from poker.refusal import Refusal, Remedy
from poker.words import capitalised
from tables import seats
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament


def read_stacks(tournament: Tournament, typed: Mapping[int, str]) -> dict[Entry, int]:
    """Each refusal names the player."""
    live = entries.live(tournament).in_bulk(typed)
    stacks = {}
    for entry, text in typed.items():
        if entry not in live:
            entries.require_live(entries.find(tournament, entry))
        try:
            chips = stacks[live[entry]] = parse_chips(text)
        except Refusal as refusal:
            raise Refusal(f"{live[entry].name}: {refusal}") from None
        if not 0 < chips <= MAX_CHIPS:
            fault = "That is too many chips." if chips else "With no chips, bust them out instead."
            raise Refusal(f"{live[entry].name}: {fault}")
    return stacks


def discrepancy(totals: entries.Totals, stacks: list[int]) -> str:
    """Empty if they agree. A count of some of the players can only be too high."""
    over = sum(stacks) - totals.chips
    if over > 0 or (over and len(stacks) == totals.live):
        gap = f"{abs(over):,} {'more' if over > 0 else 'less'}"
        return f"The count comes to {sum(stacks):,}: {gap} than the {totals.chips:,} in play."
    return ""


def count_chips(context: Context, *, stacks: Mapping[int, str], override: bool = False) -> Details:
    context.require_running()
    counted = read_stacks(context.tournament, stacks)
    if not counted:
        raise Refusal("Enter at least one count.")
    totals = entries.totals(context.tournament)
    fault = discrepancy(totals, list(counted.values()))
    if fault and not override:
        raise Refusal(fault, Remedy("Save it anyway"))
    changes, context.tournament.deal_on_tv = set_stacks(context, counted), None
    complete = len(counted) == totals.live
    return {"counts": changes, "overridden": bool(fault), "agrees": complete and not fault}


def undo_count(context: Context, command: Command) -> None:
    context.require_running()
    earlier = {}
    for entry, before, counted in command.details["counts"]:
        player = entries.find(context.tournament, entry)
        if player.stack != counted:
            raise Refusal(
                f"{player.name}'s stack has changed since. Count the chips again instead."
            )
        earlier[player] = before
    set_stacks(context, earlier)


def set_stacks(context: Context, stacks: Mapping[Entry, int]) -> list[list[int]]:
    """Gives each entry with its stack before and after."""
    changes = [[entry.pk, entry.stack, chips] for entry, chips in stacks.items()]
    for hand in seats.open_hands(context.tournament):
        if any(entry.pk in hand.entries for entry in stacks):
            label = capitalised(hand.table.label)
            raise Refusal(f"{label} is in a hand. Finish it, or void it, first.")
    for entry, chips in stacks.items():
        entry.stack = chips
    Entry.objects.bulk_update(stacks, ["stack"])
    return changes
