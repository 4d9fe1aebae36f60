"""Record that players are out, and whether they decline the offer to buy back in."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm
from common.forms.base_form import Form
from common.forms.fields import ByEntryField, IdsField
from floor import finishing
from floor.eliminations.bust_details import Busts, DeclinedOffer, PlayerOut, describe_busts
from floor.eliminations.last_hands import Exit, exit_of, round_of
from players import entries, placings
from players.models import Elimination, Entry
from players.money import bounties, sales
from poker.event.offers import Sale
from poker.event.schedules import level_played
from poker.event.seating import Chair
from poker.refusal import Refusal
from tables import chip_counts, seats
from tournaments.commands.context import Context
from tournaments.commands.details import VacatedSeat
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.models import Command, Tournament
from tournaments.words import sale_words

_HAS_REBOUGHT = Clash(("rebuy", "rebuy_at_table"), same="player")
REBOUGHT_ELSEWHERE = _HAS_REBOUGHT._replace(across_rooms=True)
HAS_ADDED_ON = Clash(("add_on", "add_on_many"), same="player")  # It too can bring them back in.
CLASHES = (_HAS_REBOUGHT, REBOUGHT_ELSEWHERE, HAS_ADDED_ON)


def undo_busts(context: Context, command: Command, details: Busts) -> None:
    require_after_any_deal(context, command.sequence)
    for out in details["out"]:
        _bring_back(context, out, command.sequence)
    for elimination, chair in details.get("declined", []):
        declined = placings.eliminations(context.tournament).filter(pk=elimination, offered=False)
        if (row := declined.first()) is None:
            raise Refusal(
                gettext("That player has come back in since, so there is nothing to answer.")
            )
        offer_again(context, row, chair)
    finishing.reopen(context)


class BustForm(EntryForm):
    by = IdsField()
    offer = forms.BooleanField(required=False)


@command(
    "bust",
    form=BustForm,
    undo=undo_busts,
    describe=describe_busts,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=CLASHES,
)
def bust(context: Context, *, entry: int, by: Sequence[int] = (), offer: bool = False) -> Busts:
    """Put one player out. With `offer`, one who may buy back in stays seated until they answer."""
    details = bust_many(context, out=[entry], stacks={}, by=by, offer=offer)
    details["entry"] = entry
    return details


class BustManyForm(Form):
    out = IdsField()
    stacks = ByEntryField()
    by = IdsField()
    offer = forms.BooleanField(required=False)


@command(
    "bust_many",
    form=BustManyForm,
    undo=undo_busts,
    describe=describe_busts,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=CLASHES,
)
def bust_many(
    context: Context,
    *,
    out: Sequence[int],
    stacks: Mapping[int, str],
    by: Sequence[int] = (),
    offer: bool = False,
) -> Busts:
    """Put several players out in one hand.

    They are ranked by the `stacks` with which they began the hand, and tie if none is given.
    """
    context.require_running()
    players = [entries.find(context.tournament, entry) for entry in out]
    if not players:
        raise Refusal(gettext("Tick those who are out."))
    for player in players:
        entries.require_live(player)
    typed = {entry: text for entry, text in stacks.items() if entry in out}
    began = chip_counts.read_stacks(context.tournament, typed) if typed else {}
    if began and len(began) < len(players):
        raise Refusal(gettext("Enter the starting stack of each, or of none for a tie."))
    bounties.require_rivals(context.tournament, players, by)
    exits = [
        known._replace(began_with=began.get(known.player, known.began_with), by=by or known.by)
        for known in (exit_of(context.tournament, player) for player in players)
    ]
    return eliminate(context, exits, offer=offer)


@command(
    "decline",
    form=EntryForm,
    undo=undo_busts,
    describe=describe_busts,
    roles=FLOOR,
    public=True,
    clashes=CLASHES,
)
def decline(context: Context, *, entry: int) -> Busts:
    """Record that a player who was offered a rebuy or a re-entry stays out."""
    context.require_running()
    player = entries.find(context.tournament, entry)
    elimination = placings.undecided(context.tournament).filter(entry=player).first()
    if elimination is None:
        raise Refusal(gettext("%(name)s has already answered.") % {"name": player.name})
    declined = [close_offer(elimination)]
    winner = finishing.finish_if_won(context)
    return {"entry": entry, "out": [], "declined": declined, "winner": winner}


def disqualify(context: Context, player: Entry, chips: int | None) -> Busts:
    """Put a player out, and take their chips out of play."""
    player.forfeit = chips_to_forfeit(context, player, chips)
    return eliminate(context, [Exit(player)])


def chips_to_forfeit(context: Context, player: Entry, counted: int | None) -> int:
    """Return the chips that were counted, or else the stack that is on record."""
    chips = player.stack if counted is None else counted
    if chips >= entries.totals(context.tournament).chips:
        raise Refusal("That is every chip in play, or more. Count the stack again.")
    return chips


def eliminate(context: Context, exits: Sequence[Exit], *, offer: bool = False) -> Busts:
    """Put these players out together, and finish the tournament if that leaves a winner."""
    tournament = context.tournament
    if len(exits) >= entries.live(tournament).count():
        raise Refusal(gettext("Somebody has to win. Correct the stacks first."))
    out = []
    for exit_ in exits:
        offered = offer and bool(ways_back(tournament, exit_.player, context.now))
        out.append(record(context, exit_, offered=offered))
    return {"out": out, "winner": finishing.finish_if_won(context)}


def record(context: Context, exit_: Exit, *, offered: bool = False) -> PlayerOut:
    """Store one elimination. The player leaves their seat unless they are `offered` a way back."""
    tournament, (player, began_with, by, hand) = context.tournament, exit_
    out = put_out(context, player, by=by, keeps_the_seat=offered)
    out["played_ms"] = context.clock.played_ms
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
    return out


def put_out(
    context: Context, player: Entry, *, by: Sequence[int] = (), keeps_the_seat: bool
) -> PlayerOut:
    """Mark an entry as out, and return the details that an undo needs to put it back."""
    chair = seats.unseat(player)
    if keeps_the_seat and chair:
        seats.sit(context.tournament, player.pk, Chair(*chair[:2]), locked=chair[2])
    out: PlayerOut = {"entry": player.pk, "chair": chair, "stack": player.stack, "by": list(by)}
    player.status, player.stack = Entry.Status.OUT, 0
    player.save()
    return out


def as_they_left(tournament: Tournament, elimination: Elimination) -> PlayerOut:
    """Return the player's details from the bust's journal row, or from its latest correction."""
    corrections = in_effect(tournament).filter(kind="correct_bust", details__exit=elimination.pk)
    correction = corrections.filter(sequence__gt=elimination.sequence).first()
    row = correction or tournament.commands.get(sequence=elimination.sequence)
    players_out = row.details_as(Busts)["out"]
    return next(out for out in players_out if out["entry"] == elimination.entry_id)


def ways_back(tournament: Tournament, player: Entry, now: datetime) -> list[Sale]:
    """Return whichever of a rebuy and a re-entry this player may buy now."""
    if tournament.deals or player.forfeit is not None:
        return []
    ways = (Sale.REBUY, Sale.RE_ENTRY)
    return [sale for sale in ways if not sales.why_closed(tournament, now, sale, player)]


def close_offer(elimination: Elimination) -> DeclinedOffer:
    """End the offer to buy back in, and free the seat that was kept for the player."""
    elimination.offered = False
    elimination.save()
    return elimination.pk, seats.unseat(elimination.entry)


def offer_again(context: Context, elimination: Elimination, chair: VacatedSeat | None) -> None:
    elimination.offered = True
    elimination.save()
    if chair:
        seats.seat(context, elimination.entry, back_to=chair)


def require_after_any_deal(context: Context, sequence: int) -> None:
    """Refuse to change a bust from before a deal, because it decided who shares in that deal."""
    if any(deal["command"] > sequence for deal in context.tournament.deals):
        context.require_no_deal()


def _bring_back(context: Context, out: PlayerOut, sequence: int) -> None:
    elimination = Elimination.objects.filter(entry=out["entry"], sequence=sequence).first()
    if elimination is None:
        raise Refusal(gettext("That bust has since been given to someone else. Undo that first."))
    player = entries.find(context.tournament, elimination.entry_id)
    if elimination.rebuy:
        noun = sale_words.noun(Sale(elimination.rebuy.kind))
        raise Refusal(
            gettext("%(name)s has bought back in since. Undo the %(sale)s first.")
            % {"name": player.name, "sale": noun}
        )
    elimination.delete()
    answers = in_effect(context.tournament).filter(kind="decline", sequence__gt=sequence)
    answers.filter(details__entry=player.pk).update(undone=True)
    player.status, player.stack, player.forfeit = Entry.Status.LIVE, out["stack"], None
    player.save()
    if seats.chair_of(player) is None:
        seats.seat(context, player, back_to=out["chair"])
