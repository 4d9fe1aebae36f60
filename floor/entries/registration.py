"""Entries, late or not, and taking one back."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from players import entries, roster
from players.models import Entry, Player, Purchase
from players.money import sales
from poker.event.offers import Sale
from poker.event.seating import chair_at_a_new_table
from poker.files.names import letters, name_key
from poker.refusal import Refusal, Remedy
from poker.words import listed
from tables import seats
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command


class Person(NamedTuple):
    """A row of an imported list."""

    name: str
    email: str
    is_namesake: bool = False  # The host was told that the name is taken, and ticked it even so.


def enter(
    context: Context, *, name: str, namesake: bool = False, override: bool = False
) -> Details:
    details = enter_many(context, names=[name], namesake=namesake, override=override)
    return details | {"entry": details["entries"][0]}


def enter_many(
    context: Context,
    *,
    names: Sequence[str],
    players: Sequence[int] = (),
    namesake: bool = False,
    override: bool = False,
    ask: bool = False,
) -> Details:
    """`players` are regulars. With `namesake`, a name that is taken means somebody new.

    A regular whose name is also typed enters once. With `ask`, that holds in spite of `namesake`,
    and a name that is spelt nearly like that of somebody who has entered is questioned.
    """
    twice = roster.typed_and_ticked(names, players) if ask or not namesake else {}
    names = [name for name in names if name not in twice]
    tournament, count = context.tournament, len(names) + len(players)
    if tournament.head_count:
        raise Refusal("This tournament keeps a head count, and no names.")
    if entries.field(tournament).count() + count > entries.MAX_ENTRIES:
        raise Refusal(f"A tournament holds at most {entries.MAX_ENTRIES:,} players.")
    sale = Sale.LATE_ENTRY if tournament.started_at else Sale.BUY_IN
    overridden = sales.require_open(context, sale, override=override, newcomers=count)
    if not namesake:
        roster.question_respellings(tournament, names, players, with_the_field=ask)
    newcomers = admit(
        context, roster.identify(tournament, names, players, namesakes=namesake), sale
    )
    free = sum(len(table.free) for table in seats.room(tournament).values() if table.taken)
    # Before the start, a fresh draw beats opening a table for one or two.
    drawn = not tournament.started_at and len(newcomers) > free and _can_grow(context)
    if drawn:
        seats.draw(context)
    chairs = [] if drawn else [seats.seat(context, entry) for entry in newcomers]
    ids = [entry.pk for entry in newcomers]
    details = {"entries": ids, "chairs": chairs, "drawn": drawn, "overridden": overridden}
    repeated = {player.pk for player in twice.values()}
    once = [entry.pk for entry in newcomers if entry.player_id in repeated]
    return details | ({"once": once} if once else {})


def enter_roster(context: Context, *, people: Sequence[Person], override: bool) -> Details:
    """An address is kept if the player has none yet."""
    _require_each_once(context, [person.name for person in people if not person.is_namesake])
    details = enter_many(
        context, names=[person.name for person in people], namesake=True, override=override
    )
    entered = entries.field(context.tournament).in_bulk(details["entries"])
    for entry, (_, email, _) in zip(details["entries"], people, strict=True):
        if email and not entered[entry].player.email:
            Player.objects.filter(pk=entered[entry].player_id).update(email=email)
    return details


def _require_each_once(context: Context, names: Sequence[str]) -> None:
    present = set(entries.field(context.tournament).values_list("player", flat=True))
    known = roster.known_as(names)
    times = Counter(known.get(name_key(name), name_key(name)) for name in names)
    repeated = [name for name in names if times[known.get(name_key(name), name_key(name))] > 1]
    advice = "Untick the row, or change the name if this is somebody else."
    if already := roster.respellings(names, present, letters):
        who = listed(player.name for player in already.values())
        raise Refusal(f"Already in: {who}. {advice}")
    if repeated:
        raise Refusal(f"{repeated[0]} is ticked twice. {advice}")


def admit(context: Context, players: Sequence[Player], sale: Sale) -> list[Entry]:
    tournament, chips = context.tournament, context.tournament.offer(sale).chips
    made = Entry.objects.bulk_create(
        Entry(tournament=tournament, player=p, stack=chips) for p in players
    )
    Purchase.objects.bulk_create(sales.purchase(context, entry, sale) for entry in made)
    return made


def withdraw(context: Context, *, entry: int, override: bool = False) -> Details:
    """Refund someone who has not played; they get no place."""
    player = entries.find(context.tournament, entry)
    blinded_off, purchase = _require_no_show(context, player, override=override)
    return {
        "entry": entry,
        "chair": refund(player),
        "refund": purchase.amount,
        "overridden": blinded_off,
    }


def undo_entries(context: Context, command: Command) -> None:
    for entry in Entry.objects.filter(pk__in=command.details["entries"]).order_by("pk"):
        if entry.status != Entry.Status.WITHDRAWN:
            _require_no_show(context, entries.find(context.tournament, entry.pk), override=None)
            refund(entry)


def undo_withdrawal(context: Context, command: Command) -> None:
    context.require_unfinished()
    context.require_no_deal()
    entry = Entry.objects.get(pk=command.details["entry"])
    if entries.field(context.tournament).filter(player=entry.player).exists():
        raise Refusal(f"{entry.name} has entered again since, and is already in.")
    entry.status, entry.forfeit = Entry.Status.LIVE, None
    entry.save()
    seats.seat(context, entry, back_to=command.details["chair"])


def has_played(entry: Entry, *, but_for_blinds: bool = False) -> bool:
    """As far as the records show; where nobody enters hands, they may not."""
    first, *later = entry.purchases.order_by("pk")
    touched = entry.stack > first.chips if but_for_blinds else entry.stack != first.chips
    records = (entry.penalties, entry.knockouts, entry.eliminations)
    return touched or bool(later) or any(rows.exists() for rows in records)


def refund(entry: Entry) -> tuple[int, int, bool] | None:
    """Their stack leaves play. Any blinds that it has posted stay in."""
    chair = seats.unseat(entry)
    entry.status, entry.forfeit = Entry.Status.WITHDRAWN, entry.stack
    entry.save()
    return chair


def _require_no_show(
    context: Context, entry: Entry, *, override: bool | None
) -> tuple[bool, Purchase]:
    """Says whether the override was needed. None means that there is no override to offer."""
    tournament, purchase = context.tournament, entry.purchases.earliest("pk")
    context.require_unfinished()
    context.require_no_deal()
    if entry.status == Entry.Status.OUT:
        raise Refusal(f"{entry.name} has played and is out. Undo the bust first.")
    if purchase.kind == Sale.RE_ENTRY or has_played(entry, but_for_blinds=override is not None):
        raise Refusal(f"{entry.name} has played, so the buy-in stays. Bust them out instead.")
    if tournament.started_at and entries.live(tournament).count() <= 2:
        raise Refusal("That would leave one player and end the tournament. Bust them out instead.")
    if (lost := purchase.chips - entry.stack) and not override:
        raise Refusal(
            f"{entry.name}'s stack is {lost:,} down.", Remedy("Only blinds: refund anyway")
        )
    return bool(lost), purchase


def _can_grow(context: Context) -> bool:
    room = list(seats.room(context.tournament).values())
    return chair_at_a_new_table(room, context.tournament.most_tables) is not None
