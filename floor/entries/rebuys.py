"""Sell a rebuy. Add-ons share the steps that hand over the chips, and that take them back."""

from typing import NotRequired

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm
from floor import finishing
from floor.eliminations import busts, last_hands
from floor.eliminations.bust_details import PlayerOut
from players import entries
from players.models import Elimination, Entry, Purchase
from players.money import sales
from poker.event.offers import Sale
from poker.refusal import Refusal
from tables import seats
from tables.hands import missed_hands
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, StoredChair
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command
from tournaments.words import sale_words

# A change of settings can change the price or the chips that the sender's page showed.
CLASHES = (Clash(("edit_settings",)),)


class SaleForm(EntryForm):
    override = forms.BooleanField(required=False)


class ChipPurchase(SideEffects):
    entry: int
    purchase: int
    chair: StoredChair | None  # their new seat, if they had left the table
    offered: NotRequired[bool]  # If it lifted a bust: whether their seat was being held for them.
    felted: NotRequired[PlayerOut]  # the bust, if nobody had recorded it before the rebuy
    had_chips_at: NotRequired[int]  # their table, if its dealer's screen had not seen them lose


def undo_purchase(context: Context, command: Command, details: ChipPurchase) -> None:
    take_back(context, command, details)
    check_who_is_left(context)


def take_back(context: Context, command: Command, details: ChipPurchase) -> None:
    """Cancel one purchase. A player whom it brought back in is out again."""
    context.require_unfinished()
    context.require_no_deal()
    player = entries.find(context.tournament, details["entry"])
    purchase = Purchase.objects.get(pk=details["purchase"])
    if player.eliminations.filter(sequence__gt=command.sequence).exists():
        raise Refusal(
            gettext("%(name)s has gone out since. Undo that bust first.") % {"name": player.name}
        )
    if player.knockouts.filter(sequence__gt=command.sequence).exists():
        raise Refusal(
            gettext("%(name)s has knocked somebody out since. Undo that bust first.")
            % {"name": player.name}
        )
    lifted = Elimination.objects.filter(rebuy=purchase).first()
    if lifted and player.purchases.filter(pk__gt=purchase.pk).exists():
        raise Refusal(
            gettext("%(name)s has bought again since. Undo the later purchase first.")
            % {"name": player.name}
        )
    if lifted and followed_by(command, "give_chips", details__entry=player.pk):
        raise Refusal(
            gettext("%(name)s has been given a bonus since. Undo that first.")
            % {"name": player.name}
        )
    hand = seats.open_hand_of(player)
    in_play = hand.setup["stacks"][hand.entries.index(player.pk)] if hand else 0
    player.stack -= purchase.chips
    # A player who goes out again must be left with no chips, and anyone else with some.
    if player.stack < in_play or bool(player.stack) == bool(lifted):
        raise Refusal(
            gettext("%(name)s has played with those chips, so they stay. Correct the stack first.")
            % {"name": player.name}
        )
    purchase.delete()  # The elimination that it lifted, if there was one, stands again.
    if lifted and "felted" in details:
        lifted.delete()
    elif lifted:
        player.status = Entry.Status.OUT
        Elimination.objects.filter(pk=lifted.pk).update(offered=details["offered"])
        if not details["offered"]:
            seats.unseat(player)
    player.save()


class RebuyForm(SaleForm):
    rebuys = forms.IntegerField(required=False)


def describe_rebuy(details: ChipPurchase, say: Wording) -> str:
    name = say.name(details["entry"])
    if details["chair"]:
        seat = say.chair(details["chair"])
        return gettext("%(name)s rebuys: %(chair)s") % {"name": name, "chair": seat}
    return gettext("%(name)s rebuys") % {"name": name}


@command(
    "rebuy",
    form=RebuyForm,
    undo=undo_purchase,
    describe=describe_rebuy,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=(*CLASHES, busts.REBOUGHT_ELSEWHERE, busts.HAS_ADDED_ON),
)
def rebuy(
    context: Context, *, entry: int, rebuys: int | None = None, override: bool = False
) -> ChipPurchase:
    """Sell a rebuy. A player who was out is back in, in their old seat if that is free.

    `rebuys` is how many the sender's page showed, so that two people cannot both record this.
    """
    player, overridden = find_buyer(context, entry, Sale.REBUY, seen=rebuys, override=override)
    table = player.stack and missed_hands.followed_between_hands(context.tournament, player)
    details = sell(context, player, Sale.REBUY)
    details["overridden"] = overridden
    if table:
        details["had_chips_at"] = table
    return details


def sell(context: Context, player: Entry, sale: Sale) -> ChipPurchase:
    """Record the purchase and hand over its chips. A player who was out is back in."""
    felted = record_if_felted(context, player)
    purchase = sales.new_purchase(context, player, sale)
    purchase.save()
    details: ChipPurchase = {"entry": player.pk, "purchase": purchase.pk, "chair": None}
    if felted:
        details["felted"] = felted
    if elimination := player.eliminations.filter(rebuy=None).first():
        details["offered"] = elimination.offered
        elimination.offered, elimination.rebuy = False, purchase
        elimination.save()
        player.status = Entry.Status.LIVE
        if seats.chair_of(player) is None:
            chair = busts.as_they_left(context.tournament, elimination)["chair"]
            details["chair"] = seats.seat(context, player, back_to=chair)
    player.stack += purchase.chips
    player.save()
    return details


def find_buyer(
    context: Context, entry: int, sale: Sale, *, seen: int | None = None, override: bool
) -> tuple[Entry, bool]:
    """Refuse unless this player may buy. Return their entry, and whether it took the override."""
    context.require_running()
    player = entries.find(context.tournament, entry)
    require_buyer(player, sale, seen)
    return player, sales.require_open(context, sale, player, override=override)


def require_buyer(player: Entry, sale: Sale, seen: int | None) -> None:
    """Make the refusals that cannot be overridden. `seen` is how many the sender's page showed."""
    if seen is not None and seen != sales.times_bought(player, sale):
        raise Refusal(
            gettext("Somebody has just recorded %(name)s's %(sale)s. Look again.")
            % {"name": player.name, "sale": sale_words.noun(sale)}
        )
    if player.forfeit is not None:
        raise Refusal(
            gettext("%(name)s was disqualified, and cannot buy back in.") % {"name": player.name}
        )


def record_if_felted(context: Context, player: Entry) -> PlayerOut | None:
    """If a tracked hand took their last chip, record the bust, so that the knockout counts."""
    if player.status != Entry.Status.LIVE or player.stack:
        return None
    return busts.record(context, last_hands.exit_of(context.tournament, player), offered=True)


def check_who_is_left(context: Context) -> None:
    """After a purchase is undone: refuse if nobody is left, and finish if one player is."""
    if not entries.live(context.tournament).exists():
        raise Refusal(gettext("That would leave nobody in. Undo the later bust first."))
    finishing.finish_if_won(context)
