"""Going out, and the wait to hear whether a player will buy back in."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from floor import finishing
from floor.eliminations.last_hands import Exit, exit_of, round_of
from players import entries, placings
from players.models import Elimination, Entry
from players.money import bounties
from players.money import sales as selling
from poker.event.offers import Sale
from poker.event.schedules import level_played
from poker.event.seating import Chair
from poker.hand.questions import Split, Stake
from poker.hand.showdown import knocked_out_by
from poker.refusal import Refusal
from tables import chip_counts, seats
from tables.models import Table
from tournaments.context import Context
from tournaments.journal import Details, in_effect
from tournaments.models import Command, Tournament


def bust(context: Context, *, entry: int, by: Sequence[int] = (), offer: bool = False) -> Details:
    """With `offer`, a player who may buy back in keeps the seat until they answer."""
    return bust_many(context, out=[entry], stacks={}, by=by, offer=offer) | {"entry": entry}


def bust_many(
    context: Context,
    *,
    out: Sequence[int],
    stacks: Mapping[int, str],
    by: Sequence[int] = (),
    offer: bool = False,
) -> Details:
    """In one hand. They rank by the stacks that they began it with, and tie if none is given."""
    context.require_running()
    players = [entries.find(context.tournament, entry) for entry in out]
    if not players:
        raise Refusal("Tick those who are out.")
    for player in players:
        entries.require_live(player)
    typed = {entry: text for entry, text in stacks.items() if entry in out}
    began = chip_counts.read_stacks(context.tournament, typed) if typed else {}
    if began and len(began) < len(players):
        raise Refusal("Enter the starting stack of each, or of none for a tie.")
    bounties.require_rivals(context.tournament, players, by)
    exits = [
        known._replace(began_with=began.get(known.player, known.began_with), by=by or known.by)
        for known in (exit_of(context.tournament, player) for player in players)
    ]
    return _eliminate(context, exits, offer=offer)


def disqualify(context: Context, player: Entry, chips: int | None) -> Details:
    """The chips leave play: as many as were counted, or else as many as are on record."""
    player.forfeit = chips_to_forfeit(context, player, chips)
    return _eliminate(context, [Exit(player)])


def chips_to_forfeit(context: Context, player: Entry, counted: int | None) -> int:
    chips = player.stack if counted is None else counted
    if chips >= entries.totals(context.tournament).chips:
        raise Refusal("That is every chip in play, or more. Count the stack again.")
    return chips


def knock_out(context: Context, table: Table) -> Details:
    """Record everyone whom the last hand left without chips, the bigger stack placing higher.

    The dealer's screen has offered the rebuy beside this, so it is also the answer.
    """
    context.require_running()
    felted = [seat.entry for seat in table.seats.filter(entry__stack=0)]
    if not felted:
        raise Refusal(f"Everyone at {table.label} still has chips.")
    asked = placings.undecided(context.tournament).filter(entry__in=felted)
    declined = [_give_up_the_seat(exit_) for exit_ in asked]
    exits = [
        exit_of(context.tournament, entry) for entry in felted if entry.status == Entry.Status.LIVE
    ]
    return _eliminate(context, exits) | {"declined": declined}


def record_all_in(
    context: Context, table: Table, *, who: Sequence[int], stakes: Sequence[Stake], split: Split
) -> Details:
    """The same for a hand that nobody tracked, where what each put in was their whole stack."""
    context.require_running()
    players = [seats.seated_entry(table, entry) for entry in who]
    for player in players:
        entries.require_live(player)
    if not split.out:
        raise Refusal("Nobody loses their last chip in that all-in.")
    exits = [
        Exit(players[i], stakes[i].chips, [who[j] for j in knocked_out_by(i, split.awards)])
        for i in split.out
    ]
    return _eliminate(context, exits, offer=True)


def decline(context: Context, *, entry: int) -> Details:
    context.require_running()
    player = entries.find(context.tournament, entry)
    exit_ = placings.undecided(context.tournament).filter(entry=player).first()
    if exit_ is None:
        raise Refusal(f"{player.name} has already answered.")
    declined = [_give_up_the_seat(exit_)]
    return {
        "entry": entry,
        "out": [],
        "declined": declined,
        "winner": finishing.finish_if_won(context),
    }


def undo_eliminations(context: Context, command: Command) -> None:
    require_after_any_deal(context, command.sequence)
    for out in command.details["out"]:
        exit_ = Elimination.objects.filter(entry=out["entry"], sequence=command.sequence).first()
        if exit_ is None:
            raise Refusal("That bust has since been given to someone else. Undo that first.")
        player = entries.find(context.tournament, exit_.entry_id)
        if exit_.rebuy_id:
            raise Refusal(f"{player.name} has bought back in since. Undo the rebuy first.")
        exit_.delete()
        answers = in_effect(context.tournament).filter(kind="decline", sequence__gt=exit_.sequence)
        answers.filter(details__entry=player.pk).update(undone=True)
        player.status, player.stack, player.forfeit = Entry.Status.LIVE, out["stack"], None
        player.save()
        if seats.chair_of(player) is None:
            seats.seat(context, player, back_to=out["chair"])
    for exit_id, chair in command.details.get("declined", ()):
        asked = placings.eliminations(context.tournament).filter(pk=exit_id, offered=False).first()
        if asked is None:
            raise Refusal("That player has come back in since, so there is nothing to answer.")
        offer_again(context, asked, chair)
    finishing.reopen(context)


def ways_back(tournament: Tournament, player: Entry, now: datetime) -> list[Sale]:
    if tournament.deals or player.forfeit is not None:
        return []
    sales = (Sale.REBUY, Sale.RE_ENTRY)
    return [sale for sale in sales if not selling.why_closed(tournament, now, sale, player)]


def offer_again(context: Context, exit_: Elimination, chair: Sequence[int] | None) -> None:
    exit_.offered = True
    exit_.save()
    if chair:
        seats.seat(context, exit_.entry, back_to=chair)


def record(context: Context, exit_: Exit, *, offered: bool = False) -> Details:
    """Put one player out. They leave their seat unless they are `offered` a way back."""
    tournament, (player, began_with, by, hand) = context.tournament, exit_
    out = put_out(context, player, keeps_the_seat=offered)
    table = out["chair"][0] if out["chair"] else None
    elimination = player.eliminations.create(
        sequence=tournament.sequence,
        stack=began_with,
        round=round_of(tournament, exit_, table),
        table=table,
        level=level_played(tournament.schedule, context.clock.position),
        at=context.now,
        hand=hand.pk if hand else None,
        offered=offered,
    )
    if by:
        elimination.by.add(*by)
    return out | {"by": by}


def put_out(context: Context, player: Entry, *, keeps_the_seat: bool) -> Details:
    """Gives what it takes to put them back."""
    chair = seats.unseat(player)
    if keeps_the_seat and chair:
        seats.sit(context.tournament, player.pk, Chair(*chair[:2]), locked=chair[2])
    details = {"entry": player.pk, "chair": chair, "stack": player.stack}
    player.status, player.stack = Entry.Status.OUT, 0
    player.save()
    return details


def as_they_left(tournament: Tournament, exit_: Elimination) -> Details:
    """The chair and the stack, from the bust or from its latest correction."""
    corrections = in_effect(tournament).filter(kind="correct_bust", details__exit=exit_.pk)
    command = corrections.filter(sequence__gt=exit_.sequence).first()
    details = (command or tournament.commands.get(sequence=exit_.sequence)).details
    left: Details = next(out for out in details["out"] if out["entry"] == exit_.entry_id)
    return left


def require_after_any_deal(context: Context, sequence: int) -> None:
    """A bust from before a deal settled who shares in it, and so has to stay."""
    if any(deal["command"] > sequence for deal in context.tournament.deals):
        context.require_no_deal()


def _eliminate(context: Context, exits: Sequence[Exit], *, offer: bool = False) -> Details:
    """`place_changes.noting` adds the place and the prize of each to these details."""
    tournament = context.tournament
    if len(exits) >= entries.live(tournament).count():
        raise Refusal("Somebody has to win. Correct the stacks first.")
    out = [
        record(
            context, each, offered=offer and bool(ways_back(tournament, each.player, context.now))
        )
        for each in exits
    ]
    return {"out": out, "winner": finishing.finish_if_won(context)}


def _give_up_the_seat(exit_: Elimination) -> tuple[int, Sequence[int] | None]:
    exit_.offered = False
    exit_.save()
    return exit_.pk, seats.unseat(exit_.entry)
