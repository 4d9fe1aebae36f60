"""Work out which hand a player went out in, which decides whom they rank against or tie with."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max

from players import placings
from players.models import Elimination, Entry
from poker.event import places
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand, Table
from tables.seating import moves
from tournaments.clock_commands import HAND_FOR_HAND_KINDS
from tournaments.commands.journal import in_effect
from tournaments.models import Command, Tournament


class Exit(NamedTuple):
    """A player who is about to be recorded as out."""

    player: Entry
    began_with: int = 0  # their stack at the start of the hand, or 0 if it is not known
    by: Sequence[int] = ()  # the entries who knocked them out
    hand: Hand | None = None  # if a tracked hand took their last chip


def exit_of(tournament: Tournament, player: Entry) -> Exit:
    """Return their exit, with details from the tracked hand that took their last chip, if any."""
    table = None if player.stack else Table.objects.filter(seats__entry=player).first()
    last = stored_hands.latest(table) if table else None
    if last is None or not _took_the_last_chip(tournament, last, player):
        return Exit(player)
    began_with = stored_hands.stacks_after_dead_antes(last)[player.pk]
    return Exit(player, began_with, stored_hands.knockers(last, player.pk), last)


def round_of(tournament: Tournament, exit_: Exit, table: int | None) -> int | None:
    """Return the round of hand-for-hand play for an exit that is being recorded now.

    Return None if the exit cannot tie with one at another table.
    """
    hand = exit_.hand
    if hand and hand.round:
        dealt = in_effect(tournament).filter(table=table, kind="deal").first()
        began = max(hand.round, dealt.sequence if dealt else 0)
        return round_before(tournament, began + 1, table, is_dealt=began != hand.round)
    if not tournament.hand_for_hand:
        return None
    if hand:  # It was over before hand for hand was announced.
        return _settled_by(tournament, hand)
    round_ = round_before(tournament, tournament.sequence + 1, table)
    playing = seats.occupied(tournament).exclude(table__number=table or 0)
    gone = placings.eliminations(tournament).filter(round=round_).exclude(table=table)
    return round_ if playing.exists() or gone.exists() else None


def round_before(
    tournament: Tournament, sequence: int, table: int | None, *, is_dealt: bool = False
) -> int | None:
    """Return the round of hand-for-hand play that a table was in just before a command.

    A round begins when the director calls the next hand. The director may forget, so after a bust
    a table also starts a new round when its hand is known to be over, because:

    - players have moved to or from it;
    - its all-in has been settled; or
    - it `is_dealt` another hand after losing a player.

    Tables wait for each other, so a bust in such a round puts them all in that round.
    """
    earlier = in_effect(tournament).filter(sequence__lt=sequence)
    call = earlier.filter(kind__in=HAND_FOR_HAND_KINDS).first()
    if call is None or call.kind == "end_hand_for_hand":
        return None  # It was announced during a hand, and then undone.
    out = Elimination.objects.filter(
        entry__tournament=tournament, sequence__range=(call.sequence, sequence - 1)
    )
    latest: int | None = out.aggregate(latest=Max("round"))["latest"]
    if not (is_dealt and out.filter(table=table).exists()):
        since = earlier.filter(kind__in=(*moves.KINDS, "record_all_in"), sequence__gt=call.sequence)
        over = next((each for each in since if table in _tables_of(each)), call)
        out = out.filter(sequence__lte=over.sequence)
    last: int | None = out.aggregate(last=Max("sequence"))["last"]
    return max(last + 1 if last else call.sequence, latest or 0)


def recount_rounds(tournament: Tournament, *, since: int) -> None:
    """Work out the rounds of a bust and all later ones again, after it has changed tables."""
    later = Elimination.objects.filter(entry__tournament=tournament, sequence__gte=since, hand=None)
    for exit_ in later.exclude(round=None).order_by("sequence"):
        exit_.round = round_before(tournament, exit_.sequence, exit_.table) or exit_.round
        exit_.save(update_fields=["round"])


def coming(tournament: Tournament, table: int, exits: Sequence[Exit]) -> list[int]:
    """Return the places that these players would get if they were recorded out together."""
    placed = placings.places_after(
        tournament,
        [
            places.Exit(
                each.player.pk,
                tournament.sequence + 1,
                each.began_with,
                round_of(tournament, each, table),
                table,
                hand=each.hand.pk if each.hand else None,
            )
            for each in exits
        ],
    )
    return [placed[each.player.pk] for each in exits]


def _tables_of(command: Command) -> set[int | None]:
    if command.kind == "record_all_in":
        return {command.table}
    return {*moves.tables_between(command.details_as(moves.Reseating))}


def _settled_by(tournament: Tournament, hand: Hand) -> int:
    """Return the number of the command that settled the hand."""
    here = in_effect(tournament).filter(table=hand.table.number)
    last = here.filter(details__hand=hand.pk).first()
    return last.sequence if last else 0


def _took_the_last_chip(tournament: Tournament, hand: Hand, player: Entry) -> bool:
    if hand.outcome is None or player.pk not in hand.entries:
        return False
    if hand.outcome["stacks"][hand.entries.index(player.pk)]:
        return False
    # They may have got chips again since, and lost those in hands that nobody tracked.
    here = in_effect(tournament).filter(table=hand.table.number)
    corrected = here.filter(kind="set_stack", sequence__gt=_settled_by(tournament, hand))
    return not corrected.filter(details__entry=player.pk).exclude(details__before=0).exists()
