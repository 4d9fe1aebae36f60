"""More chips for somebody who has played: rebuys, add-ons and re-entries."""

from floor import finishing
from floor.eliminations import busts, last_hands
from floor.entries import registration
from players import entries, penalties
from players.models import Elimination, Entry, Purchase
from players.money import sales
from poker.event.offers import Sale
from poker.refusal import Refusal
from tables import calls, seats
from tables.models import Table
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command


def rebuy(
    context: Context, *, entry: int, rebuys: int | None = None, override: bool = False
) -> Details:
    """`rebuys` is how many the sender believes there to be, so that two people record one."""
    player, details = _admit(context, entry, Sale.REBUY, rebuys, override)
    if player.status == Entry.Status.LIVE and not player.stack:
        # A tracked hand took their last chip, and whoever won it has made a knockout.
        details["felted"] = busts.record(
            context, last_hands.exit_of(context.tournament, player), offered=True
        )
    purchase = sales.purchase(context, player, Sale.REBUY)
    purchase.save()
    if exit_ := player.eliminations.filter(rebuy=None).first():
        details["offered"], exit_.offered, exit_.rebuy = exit_.offered, False, purchase
        exit_.save()
        player.status = Entry.Status.LIVE
        if seats.chair_of(player) is None:
            chair = busts.as_they_left(context.tournament, exit_)["chair"]
            details["chair"] = seats.seat(context, player, back_to=chair)
    player.stack += purchase.chips
    player.save()
    return details | {"purchase": purchase.pk}


def rebuy_at_table(context: Context, table: Table, *, entry: int) -> Details:
    """A dealer may take a rebuy, but only from a player whom a hand has left with nothing."""
    player = seats.seated_entry(table, entry)
    if player.stack:
        raise Refusal(f"{player.name} still has chips. Ask the director for the rebuy.")
    return rebuy(context, entry=entry)


def add_on(
    context: Context, *, entry: int, add_ons: int | None = None, override: bool = False
) -> Details:
    player = entries.find(context.tournament, entry)
    if player.status != Entry.Status.LIVE or not player.stack:
        raise Refusal(f"{player.name} is out, and an add-on is for those who still have chips.")
    player, details = _admit(context, entry, Sale.ADD_ON, add_ons, override)
    purchase = sales.purchase(context, player, Sale.ADD_ON)
    purchase.save()
    player.stack += purchase.chips
    player.save()
    return details | {"purchase": purchase.pk}


def undo_purchase(context: Context, command: Command) -> None:
    context.require_unfinished()
    context.require_no_deal()
    details = command.details
    player = entries.find(context.tournament, details["entry"])
    purchase = Purchase.objects.get(pk=details["purchase"])
    if player.eliminations.filter(sequence__gt=command.sequence).exists():
        raise Refusal(f"{player.name} has gone out since. Undo that bust first.")
    if player.knockouts.filter(sequence__gt=command.sequence).exists():
        raise Refusal(f"{player.name} has knocked somebody out since. Undo that bust first.")
    lifted = Elimination.objects.filter(rebuy=purchase).first()
    if lifted and player.purchases.filter(pk__gt=purchase.pk).exists():
        raise Refusal(f"{player.name} has bought again since. Undo the later purchase first.")
    hand = seats.open_hand_of(player)
    in_play = hand.setup["stacks"][hand.entries.index(player.pk)] if hand else 0
    player.stack -= purchase.chips
    if player.stack < in_play or bool(player.stack) == bool(lifted):
        raise Refusal(
            f"{player.name} has played with those chips, so they stay. Correct the stack first."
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
    _carry_on(context)


def re_enter(
    context: Context, *, entry: int, chips: int | None = None, override: bool = False
) -> Details:
    """A new entry in a random seat. One who is still in gives up `chips`, which leave play."""
    old, details = _admit(context, entry, Sale.RE_ENTRY, None, override)
    if old.status == Entry.Status.LIVE and not old.stack:
        details["felted"] = busts.record(
            context, last_hands.exit_of(context.tournament, old), offered=True
        )
    elif old.status == Entry.Status.LIVE:
        if old.pk in penalties.among(context.tournament, [old.pk], context.now).away:
            raise Refusal(f"{old.name} is serving a penalty, and can re-enter once it is over.")
        if chips is None:
            raise Refusal(f"{old.name} is still in. Say how many chips they give up.")
        old.forfeit = busts.chips_to_forfeit(context, old, chips)
    details |= {"old": entry, "status": old.status, "stack": old.stack, "left": seats.unseat(old)}
    details["offered"] = bool(old.eliminations.filter(offered=True).update(offered=False))
    old.status, old.stack = Entry.Status.REPLACED, 0
    old.save()
    (new,) = registration.admit(context, [old.player], Sale.RE_ENTRY)
    # The player serves the rest of any penalty, and earlier offences still count.
    details["penalties"] = list(old.penalties.values_list("pk", flat=True))
    old.penalties.update(entry=new)
    old.reports.update(entry=new)
    details |= {"entry": new.pk, "chair": seats.seat(context, new)}
    calls.log(context.tournament).filter(caller=old).update(caller=new)
    calls.follow_callers(context.tournament)
    return details


def undo_re_entry(context: Context, command: Command) -> None:
    details = command.details
    context.require_unfinished()
    context.require_no_deal()
    new = entries.find(context.tournament, details["entry"])
    new.penalties.filter(pk__in=details.get("penalties", ())).update(entry=details["old"])
    new.reports.update(entry=details["old"])
    calls.log(context.tournament).filter(caller=new).update(caller=details["old"])
    if registration.has_played(new):
        raise Refusal(f"{new.name} has played since re-entering. Undo that first.")
    registration.refund(new)
    old = Entry.objects.get(pk=details["old"])
    old.status, old.stack, old.forfeit = details["status"], details["stack"], None
    if "felted" in details:
        old.eliminations.filter(sequence=command.sequence).delete()
        old.status = Entry.Status.LIVE
    old.save()
    if old.status == Entry.Status.LIVE:
        seats.seat(context, old, back_to=details["left"])
    elif details["offered"]:
        busts.offer_again(context, old.eliminations.get(rebuy=None), details["left"])
    _carry_on(context)


def _carry_on(context: Context) -> None:
    if not entries.live(context.tournament).exists():
        raise Refusal("That would leave nobody in. Undo the later bust first.")
    finishing.finish_if_won(context)


def _admit(
    context: Context, entry: int, sale: Sale, seen: int | None, override: bool
) -> tuple[Entry, Details]:
    context.require_running()
    player = entries.find(context.tournament, entry)
    if seen is not None and seen != sales.bought(player, sale):
        raise Refusal(f"Somebody has just recorded {player.name}'s {sale.noun}. Look again.")
    if player.forfeit is not None:
        raise Refusal(f"{player.name} was disqualified, and cannot buy back in.")
    overridden = sales.require_open(context, sale, player, override=override)
    return player, {"entry": entry, "overridden": overridden, "chair": None}
