"""Who is in a tournament, and what they have paid for."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from players.models import Entry, Player, Purchase
from poker.event import payouts
from poker.files.rosters import name_key
from poker.refusal import Refusal
from tournaments.journal import Context
from tournaments.models import Tournament

MAX_ENTRIES = 2_000


class Totals(NamedTuple):
    entries: int
    live: int
    rebuys: int
    chips: int
    pool: int

    @property
    def average_stack(self) -> int:
        return self.chips // self.live if self.live else 0

    @property
    def prizes(self) -> list[int]:
        return payouts.prizes(self.pool, self.entries)


def field(tournament: Tournament) -> QuerySet[Entry]:
    entries = Entry.objects.filter(tournament=tournament).exclude(status=Entry.Status.WITHDRAWN)
    return entries.select_related("player").order_by("pk")


def live(tournament: Tournament) -> QuerySet[Entry]:
    return field(tournament).filter(status=Entry.Status.LIVE)


def find(tournament: Tournament, entry_id: int) -> Entry:
    if entry := field(tournament).filter(pk=entry_id).first():
        return entry
    raise Refusal(f"This tournament has no entry {entry_id}.")


def require_live(entry: Entry) -> None:
    if entry.status != Entry.Status.LIVE:
        raise Refusal(f"{entry.name} is already out.")


def totals(tournament: Tournament) -> Totals:
    if heads := tournament.head_count:
        stacks = heads["entries"] + heads["rebuys"]
        chips, pool = stacks * tournament.starting_stack, stacks * tournament.buy_in
        return Totals(heads["entries"], heads["live"], heads["rebuys"], chips, pool)
    groups = (
        Purchase.objects.filter(entry__tournament=tournament)
        .values_list("kind", "entry__status")
        .annotate(Count("pk"), Sum("chips"), Sum("amount"), Sum("entry__forfeit"))
    )
    counts: Counter[tuple[str, str]] = Counter()
    chips = pool = 0
    for kind, status, count, bought, paid, forfeit in groups:
        if status != Entry.Status.WITHDRAWN:
            counts.update({(kind, status): count, (kind, "any"): count})
            chips, pool = chips + bought, pool + paid
            chips -= (forfeit or 0) if kind == Purchase.Kind.BUY_IN else 0
    buy_in, rebuy = Purchase.Kind.BUY_IN, Purchase.Kind.REBUY
    return Totals(
        counts[buy_in, "any"], counts[buy_in, Entry.Status.LIVE], counts[rebuy, "any"], chips, pool
    )


def register(context: Context, names: Sequence[str]) -> list[Entry]:
    """Enter these names, as the players already known by them or as new ones."""
    tournament = context.tournament
    if tournament.head_count:
        raise Refusal("This tournament keeps a head count, and no names.")
    keys = [name_key(name) for name in names]
    if field(tournament).count() + len(names) > MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {MAX_ENTRIES:,} players.")
    if twin := field(tournament).filter(player__key__in=keys).first():
        back = "To bring them back, use Rebuy. " if twin.status == Entry.Status.OUT else ""
        raise Refusal(f"{twin.name} has already entered. {back}For a namesake, add an initial.")

    known = {player.key: player for player in Player.objects.filter(key__in=keys)}
    for name, key in zip(names, keys, strict=True):
        if key in known and known[key].name in (key, key.upper()) and known[key].name != name:
            known[key].name = name  # "mike" was typed in a hurry; "Mike" corrects it.
            known[key].save()
    strangers = [Player(name=n, key=k) for n, k in zip(names, keys, strict=True) if k not in known]
    known |= {player.key: player for player in Player.objects.bulk_create(strangers)}
    entries = Entry.objects.bulk_create(
        Entry(tournament=tournament, player=known[key], stack=tournament.starting_stack)
        for key in keys
    )
    Purchase.objects.bulk_create(purchase(context, e, Purchase.Kind.BUY_IN) for e in entries)
    return entries


def purchase(context: Context, entry: Entry, kind: Purchase.Kind) -> Purchase:
    """An unsaved purchase of one starting stack at the price of the buy-in."""
    price, chips = context.tournament.buy_in, context.tournament.starting_stack
    return Purchase(entry=entry, kind=kind, amount=price, chips=chips, at=context.now)
