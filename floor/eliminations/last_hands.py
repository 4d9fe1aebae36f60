"""Which hand a player went out in. That decides whom they rank against, and whom they tie with."""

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
from tournaments.clock_commands import BUBBLE_KINDS
from tournaments.journal import in_effect
from tournaments.models import Command, Tournament


class Exit(NamedTuple):
    player: Entry
    began_with: int = 0
    by: Sequence[int] = ()
    hand: Hand | None = None  # if a tracked hand took their last chip


def exit_of(tournament: Tournament, player: Entry) -> Exit:
    """With what the dealer's screen knows, if it was a tracked hand that took their last chip."""
    table = None if player.stack else Table.objects.filter(seats__entry=player).first()
    last = stored_hands.latest(table) if table else None
    if last is None or not _took_the_last_chip(tournament, last, player):
        return Exit(player)
    began_with = stored_hands.stacks_after_dead_antes(last)[player.pk]
    return Exit(player, began_with, stored_hands.knockers(last, player.pk), last)


def round_of(tournament: Tournament, exit_: Exit, table: int | None) -> int | None:
    """For an exit that is being recorded now. None unless it may tie with one at another table."""
    hand = exit_.hand
    if hand and hand.round:
        dealt = in_effect(tournament).filter(table=table, kind="deal").first()
        began = max(hand.round, dealt.sequence if dealt else 0)
        return round_before(tournament, began + 1, table, is_dealt=began != hand.round)
    if not tournament.hand_for_hand:
        return None
    if hand:  # It was over before hand for hand was announced.
        return _ended(tournament, hand)
    round_ = round_before(tournament, tournament.sequence + 1, table)
    playing = seats.occupied(tournament).exclude(table__number=table or 0)
    gone = placings.eliminations(tournament).filter(round=round_).exclude(table=table)
    return round_ if playing.exists() or gone.exists() else None


def round_before(
    tournament: Tournament, sequence: int, table: int | None, *, is_dealt: bool = False
) -> int | None:
    """The round of hand-for-hand play that a table was in, just before that command.

    A round begins when the next hand is called. Even if nobody has called one, a table is in a new
    round after a bust once its hand is known to be over: players have moved to or from it, its
    all-in has been settled, or it `is_dealt` another hand after losing a player. Tables wait
    for each other, so a bust in such a round puts them all in it.
    """
    earlier = in_effect(tournament).filter(sequence__lt=sequence)
    call = earlier.filter(kind__in=BUBBLE_KINDS).first()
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
    """After a bust has changed tables. Its round, and so those of later busts, may differ."""
    later = Elimination.objects.filter(entry__tournament=tournament, sequence__gte=since, hand=None)
    for exit_ in later.exclude(round=None).order_by("sequence"):
        exit_.round = round_before(tournament, exit_.sequence, exit_.table) or exit_.round
        exit_.save(update_fields=["round"])


def coming(tournament: Tournament, table: int, exits: Sequence[Exit]) -> list[int]:
    """The places that recording these players out together would give them."""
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
    return {command.table} if command.kind == "record_all_in" else {*moves.tables_between(command)}


def _ended(tournament: Tournament, hand: Hand) -> int:
    """The number of the command that settled it."""
    here = in_effect(tournament).filter(table=hand.table.number)
    last = here.filter(details__hand=hand.pk).first()
    return last.sequence if last else 0


def _took_the_last_chip(tournament: Tournament, hand: Hand, player: Entry) -> bool:
    if hand.outcome is None or player.pk not in hand.entries:
        return False
    if hand.outcome["stacks"][hand.entries.index(player.pk)]:
        return False
    # They may have got chips again since, and lost those in hands that nobody followed.
    here = in_effect(tournament).filter(table=hand.table.number)
    corrected = here.filter(kind="set_stack", sequence__gt=_ended(tournament, hand))
    return not corrected.filter(details__entry=player.pk).exclude(details__before=0).exists()
