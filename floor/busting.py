"""Going out, and buying back in."""

from collections.abc import Sequence
from typing import NamedTuple

from floor import finishing
from players import entries, standings
from players.models import Elimination, Entry, Purchase
from poker.event.schedules import level_number
from poker.hand.questions import Split, Stake
from poker.hand.showdown import knocked_out_by
from poker.refusal import Refusal
from tables import hands, seats
from tables.models import Table
from tournaments.journal import Context, Details
from tournaments.models import Command


class _Exit(NamedTuple):
    player: Entry
    began_with: int = 0
    by: Sequence[int] = ()
    round: int | None = None  # of hand-for-hand play, if it was not the present one


def bust(context: Context, *, entry: int) -> Details:
    context.require_running()
    player = entries.find(context.tournament, entry)
    entries.require_live(player)
    return _eliminate(context, [_exit_of(player)]) | {"entry": entry}


def disqualify(context: Context, player: Entry, chips: int | None) -> Details:
    """The chips leave play: as many as were counted, or else as many as are on record."""
    player.forfeit = player.stack if chips is None else chips
    if player.forfeit >= entries.totals(context.tournament).chips:
        raise Refusal("That is every chip in play, or more. Count the stack again.")
    return _eliminate(context, [_Exit(player)])


def knock_out(context: Context, table: Table) -> Details:
    """Record everyone whom the last hand left without chips, the bigger stack placing higher."""
    context.require_running()
    felted = [seat.entry for seat in table.seats.filter(entry__stack=0)]
    if not felted:
        raise Refusal(f"Everyone at table {table.number} still has chips.")
    return _eliminate(context, [_exit_of(entry) for entry in felted])


def record_all_in(
    context: Context, table: Table, *, who: Sequence[int], stakes: Sequence[Stake], split: Split
) -> Details:
    """The same for a hand that nobody tracked, where what each put in was their whole stack."""
    context.require_running()
    players = [seats.seated_entry(table, entry) for entry in who]
    if not split.out:
        raise Refusal("Nobody loses their last chip in that all-in.")
    exits = [
        _Exit(players[i], stakes[i].chips, [who[j] for j in knocked_out_by(i, split.awards)])
        for i in split.out
    ]
    return _eliminate(context, exits)


def rebuy(context: Context, *, entry: int, rebuys: int | None = None) -> Details:
    """`rebuys` is how many the sender believes there to be, so that two people record one."""
    context.require_running()
    player = entries.find(context.tournament, entry)
    if rebuys is not None and rebuys != player.purchases.filter(kind=Purchase.Kind.REBUY).count():
        raise Refusal(f"Somebody has just recorded a rebuy for {player.name}. Look again.")
    if player.forfeit is not None:
        raise Refusal(f"{player.name} was disqualified, and cannot buy back in.")
    purchase = entries.purchase(context, player, Purchase.Kind.REBUY)
    purchase.save()
    details: Details = {"entry": entry, "purchase": purchase.pk, "chair": None}
    if exit_ := player.eliminations.filter(rebuy=None).first():
        exit_.rebuy = purchase
        exit_.save()
        player.status, player.stack = Entry.Status.LIVE, 0
        details["chair"] = seats.seat(context, player, back_to=_last_chair(context, exit_))
    player.stack += purchase.chips
    player.save()
    return details


def rebuy_at_table(context: Context, table: Table, *, entry: int) -> Details:
    """A dealer may take a rebuy, but only from a player whom a hand has left with nothing."""
    player = seats.seated_entry(table, entry)
    if player.stack:
        raise Refusal(f"{player.name} still has chips. Ask the director for the rebuy.")
    return rebuy(context, entry=entry)


def undo_eliminations(context: Context, command: Command) -> None:
    for out in command.details["out"]:
        exit_ = Elimination.objects.get(entry=out["entry"], sequence=command.sequence)
        player = exit_.entry
        if exit_.rebuy_id:
            raise Refusal(f"{player.name} has bought back in since. Undo the rebuy first.")
        exit_.delete()
        player.status, player.stack, player.forfeit = Entry.Status.LIVE, out["stack"], None
        player.save()
        seats.seat(context, player, back_to=out["chair"])
    finishing.reopen(context)


def undo_rebuy(context: Context, command: Command) -> None:
    context.require_unfinished()
    purchase = Purchase.objects.get(pk=command.details["purchase"])
    player = purchase.entry
    if player.eliminations.filter(sequence__gt=command.sequence).exists():
        raise Refusal(f"{player.name} has gone out since. Undo that bust first.")
    was_out = Elimination.objects.filter(rebuy=purchase).exists()
    if was_out and player.purchases.filter(pk__gt=purchase.pk).exists():
        raise Refusal(f"{player.name} has bought again since. Undo the later rebuy first.")
    hand = seats.open_hand_of(player)
    in_play = hand.setup["stacks"][hand.entries.index(player.pk)] if hand else 0
    left = player.stack - purchase.chips
    if left < in_play or (was_out and left):
        raise Refusal(f"{player.name} has played with those chips, so the rebuy stays.")

    purchase.delete()  # The elimination that it lifted, if there was one, stands again.
    player.stack = left
    if was_out:
        seats.unseat(player)
        player.status = Entry.Status.OUT
    player.save()
    finishing.finish_if_won(context)


def _exit_of(player: Entry) -> _Exit:
    """With what the dealer's screen knows, if it was a tracked hand that took their last chip."""
    table = None if player.stack else Table.objects.filter(seats__entry=player).first()
    last = hands.dealt(table).first() if table else None
    if last is None or player.pk not in last.entries:
        return _Exit(player)
    began_with = hands.stacks_after_dead_antes(last)[player.pk]
    return _Exit(player, began_with, hands.knockers(last, player.pk), last.round)


def _eliminate(context: Context, exits: Sequence[_Exit]) -> Details:
    tournament = context.tournament
    if len(exits) >= entries.live(tournament).count():
        raise Refusal("Somebody has to win. Correct the stacks first.")
    out: list[Details] = []
    for player, began_with, by, round_ in exits:
        chair = seats.unseat(player)
        out.append({"entry": player.pk, "chair": chair, "stack": player.stack, "by": by})
        elimination = player.eliminations.create(
            sequence=tournament.sequence,
            stack=began_with,
            round=round_ or tournament.hand_for_hand,
            table=chair[0] if chair else None,
            level=level_number(tournament.schedule, context.clock.position),
            at=context.now,
        )
        if by:
            elimination.by.add(*by)
        player.status, player.stack = Entry.Status.OUT, 0
        player.save()
    places = standings.places(tournament)
    return {
        "out": [each | {"place": places[each["entry"]]} for each in out],
        "winner": finishing.finish_if_won(context),
    }


def _last_chair(context: Context, exit_: Elimination) -> list[int] | None:
    out = context.tournament.commands.get(sequence=exit_.sequence).details["out"]
    chair: list[int] | None = next(each["chair"] for each in out if each["entry"] == exit_.entry_id)
    return chair
