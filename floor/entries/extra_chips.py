"""Chips that nobody pays for: bonuses, and starting stacks that differ from the usual one."""

from typing import TypedDict

from common.forms.argument_forms import EntryForm
from common.forms.fields import ChipsField, LineField
from floor.entries import no_shows
from players import chip_demand, entries
from players.guests import early_bonus
from players.models import Bonus, Entry
from poker.event import final_stacks
from poker.event.chips import can_pay, on_the_tables
from poker.event.offers import Sale
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command

MOST_CHIPS = 10**9  # as for the usual starting stack
KINDS = ("give_chips", "set_starting_stack", "count")  # A head count takes `chips` for a bonus.
GO_AHEAD = Remedy("Give that many anyway", "odd_chips")


class BonusForm(EntryForm):
    chips = ChipsField(max_value=MOST_CHIPS)
    reason = LineField(required=False, max_length=Bonus._meta.get_field("reason").max_length)


class BonusGiven(TypedDict):
    entry: int
    chips: int
    bonus: int  # the id of the row that holds the reason


def undo_bonus(context: Context, command: Command, details: BonusGiven) -> None:
    player, chips = _find(context, details["entry"]), details["chips"]
    if player.status != Entry.Status.LIVE:
        raise Refusal(f"{player.name} has gone out since. Undo that bust first.")
    hand = seats.open_hand_of(player)
    in_play = hand.setup["stacks"][hand.entries.index(player.pk)] if hand else 1
    has_lost_them = player.eliminations.filter(sequence__gt=command.sequence).exists()
    if has_lost_them or player.stack - chips < in_play:
        raise Refusal(f"{player.name} has played with those chips, so they stay in play.")
    Bonus.objects.filter(pk=details["bonus"]).delete()
    _add_bonus_chips(player, -chips)


@command(
    "give_chips",
    form=BonusForm,
    undo=undo_bonus,
    describe="{name} gets a bonus of {chips:,}",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("give_chips",), same="player"),),
)
def give_chips(context: Context, *, entry: int, chips: int, reason: str = "") -> BonusGiven:
    """Give a bonus. During a hand it joins the stack for the next one, as an add-on does."""
    player = _find(context, entry)
    if player.status != Entry.Status.LIVE or not player.stack:
        raise Refusal(f"{player.name} is out, and a bonus is for those who still have chips.")
    return {"entry": entry, "chips": chips, "bonus": _give(player, chips, reason).pk}


def give_early_bonus(context: Context, newcomer: Entry) -> int:
    """Give somebody who has just come to the door any bonus for being early. Return its chips.

    The caller's sentence must announce them. They leave play with the entry if that is undone.
    """
    if chips := early_bonus.due(context.tournament, context.now):
        _give(newcomer, chips, Bonus.EARLY)
    return chips


class StartingStackForm(EntryForm):
    chips = ChipsField(required=False, max_value=MOST_CHIPS)


class OwnStack(TypedDict):
    entry: int
    chips: int  # what they now start with, before any bonus
    bonus_chips: int
    before: int | None  # None if they had the usual stack
    after: int | None


def undo_starting_stack(context: Context, command: Command, details: OwnStack) -> None:
    player = _find(context, details["entry"])
    if player.own_stack != details["after"]:
        raise Refusal(f"{player.name}'s starting stack has been changed again. Undo that first.")
    start_with(context, player, details["before"])


def describe_starting_stack(details: OwnStack, say: Wording) -> str:
    name, chips = say.name(details["entry"]), details["chips"]
    if bonus := details["bonus_chips"]:
        return f"{name} starts with {figure(chips)} chips and a bonus of {figure(bonus)}"
    if details["after"] is None:
        return f"{name} starts with the usual {figure(chips)} chips"
    return f"{name} starts with {figure(chips)} chips"


@command(
    "set_starting_stack",
    form=StartingStackForm,
    undo=undo_starting_stack,
    describe=describe_starting_stack,
    roles=FLOOR,
    clashes=(Clash(("set_starting_stack",), same="player"),),
)
def set_starting_stack(context: Context, *, entry: int, chips: int | None = None) -> OwnStack:
    player = _find(context, entry)
    before = player.own_stack
    stack = start_with(context, player, chips)
    return {
        "entry": entry,
        "chips": stack,
        "bonus_chips": player.bonus_chips,
        "before": before,
        "after": chips,
    }


def start_with(context: Context, entry: Entry, chips: int | None) -> int:
    """Give an entry its own starting stack, or with None the usual one. Return that stack.

    Any bonus comes on top. A later change to the usual stack leaves an entry's own alone.
    """
    if no_shows.has_played(entry) or seats.open_hand_of(entry):
        raise Refusal(f"{entry.name} has played, so the starting stack cannot change.")
    buy_in = entry.purchases.get()
    buy_in.chips = chips or context.tournament.offer(Sale(buy_in.kind)).chips
    buy_in.save()
    entry.own_stack, entry.stack = chips, buy_in.chips + entry.bonus_chips
    entry.save()
    return buy_in.chips


def question_odd_chips(context: Context, chips: int | None) -> None:
    """Ask about an amount that the chips in play cannot make. Only a tap can be asked."""
    tournament = context.tournament
    total = chip_demand.to_cover(tournament, context.now)
    in_play = on_the_tables(tournament.schedule, tournament.chips, context.clock.position, total)
    if chips and not can_pay(chips, in_play):
        near = final_stacks.payable(chips, in_play)
        raise Refusal(
            f"The chips in play cannot make {figure(chips)}. Try {figure(near)}.", GO_AHEAD
        )


def _find(context: Context, entry: int) -> Entry:
    context.require_unfinished()
    context.require_no_deal()
    if context.tournament.head_count:
        raise Refusal("This tournament keeps a head count, and no names.")
    return entries.find(context.tournament, entry)


def _give(entry: Entry, chips: int, reason: str) -> Bonus:
    _add_bonus_chips(entry, chips)
    return Bonus.objects.create(entry=entry, chips=chips, reason=reason)


def _add_bonus_chips(entry: Entry, chips: int) -> None:
    entry.stack += chips
    entry.bonus_chips += chips
    entry.save(update_fields=["stack", "bonus_chips"])
