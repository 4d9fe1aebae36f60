"""Record who is out from a table: on its screen, after a tracked hand, or from Split."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm
from floor.eliminations import busts
from floor.eliminations.bust_details import Busts, describe_busts
from floor.eliminations.last_hands import Exit, exit_of
from players import entries, placings
from players.models import Entry, Purchase
from poker.event.offers import Sale
from poker.hand.questions import Split, Stake
from poker.hand.showdown import knocked_out_by
from poker.refusal import Refusal
from tables import seats
from tables.models import Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command


@command(
    "bust",
    form=busts.BustForm,
    undo=busts.undo_busts,
    describe=describe_busts,
    roles=TABLE,
    changes_places=True,
    clashes=busts.CLASHES,
    checks_revision=False,
)
def bust(
    context: Context, table: Table, *, entry: int, by: Sequence[int], offer: bool = False
) -> Busts:
    _require_here(context, table, [entry, *by])
    return busts.bust(context, entry=entry, by=by, offer=offer)


@command(
    "bust_many",
    form=busts.BustManyForm,
    undo=busts.undo_busts,
    describe=describe_busts,
    roles=TABLE,
    changes_places=True,
    clashes=busts.CLASHES,
    checks_revision=False,
)
def bust_many(
    context: Context,
    table: Table,
    *,
    out: Sequence[int],
    stacks: Mapping[int, str],
    by: Sequence[int],
    offer: bool = False,
) -> Busts:
    _require_here(context, table, [*out, *by])
    return busts.bust_many(context, out=out, stacks=stacks, by=by, offer=offer)


@command(
    "decline",
    form=EntryForm,
    undo=busts.undo_busts,
    describe=describe_busts,
    roles=TABLE,
    clashes=busts.CLASHES,
    checks_revision=False,
)
def decline(context: Context, table: Table, *, entry: int) -> Busts:
    seats.seated_entry(table, entry)
    return busts.decline(context, entry=entry)


@command(
    "knock_out", undo=busts.undo_busts, describe=describe_busts, roles=TABLE, changes_places=True
)
def knock_out(context: Context, table: Table) -> Busts:
    """Put out everyone whom the last hand left without chips. The bigger stack places higher.

    The dealer's screen offers the rebuy beside this button, so this also declines it.
    """
    context.require_running()
    felted = [seat.entry for seat in table.seats.filter(entry__stack=0)]
    if not felted:
        raise Refusal(f"Everyone at {table.label} still has chips.")
    undecided = placings.undecided(context.tournament).filter(entry__in=felted)
    declined = [busts.close_offer(elimination) for elimination in undecided]
    exits = [
        exit_of(context.tournament, entry) for entry in felted if entry.status == Entry.Status.LIVE
    ]
    details = busts.eliminate(context, exits)
    details["declined"] = declined
    return details


@command(
    "record_all_in",
    form=None,
    undo=busts.undo_busts,
    describe=describe_busts,
    roles=TABLE,
    changes_places=True,
)
def record_all_in(
    context: Context,
    table: Table,
    *,
    who: Sequence[int],
    stakes: Sequence[Stake],
    split: Split,
    seen: int | None = None,
) -> Busts:
    """Put out the losers of an all-in that nobody tracked. Each one's stake was their whole stack.

    `seen` is the number of the latest command when the calculator showed its answer.
    """
    if seen is not None:
        _require_no_rebuy([who[i] for i in split.out], since=seen)
    context.require_running()
    players = [seats.seated_entry(table, entry) for entry in who]
    for player in players:
        entries.require_live(player)
    if not split.out:
        raise Refusal(gettext("Nobody loses their last chip in that all-in."))
    exits = [
        Exit(players[i], stakes[i].chips, [who[j] for j in knocked_out_by(i, split.awards)])
        for i in split.out
    ]
    return busts.eliminate(context, exits, offer=True)


def _require_here(context: Context, table: Table, players: Sequence[int]) -> None:
    """Refuse unless each of these players is still in, and sits at this table."""
    for entry in players:
        entries.require_live(entries.find(context.tournament, entry))
        seats.seated_entry(table, entry)


def _require_no_rebuy(losers: Sequence[int], *, since: int) -> None:
    """Somebody else may have recorded the same all-in, and a loser may have rebought since."""
    rebuys = Purchase.objects.filter(entry__in=losers, kind=Sale.REBUY, sequence__gt=since)
    if rebuy := rebuys.order_by("pk").first():
        raise Refusal(
            gettext(
                "%(name)s has rebought since this answer was shown. Record it only if "
                "this is another all-in."
            )
            % {"name": rebuy.entry.name}
        )
