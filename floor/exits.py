"""Which hand a player went out in. That decides whom they rank against, and whom they tie with."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max

from players import standings
from players.models import Elimination, Entry
from poker.event import places
from tables import hands, moves
from tables.models import Hand, Table
from tournaments.journal import standing
from tournaments.models import Tournament
from tournaments.timekeeping import BUBBLE_KINDS


class Exit(NamedTuple):
    player: Entry
    began_with: int = 0
    by: Sequence[int] = ()
    hand: Hand | None = None  # if a tracked hand took their last chip


def exit_of(tournament: Tournament, player: Entry) -> Exit:
    """With what the dealer's screen knows, if it was a tracked hand that took their last chip."""
    table = None if player.stack else Table.objects.filter(seats__entry=player).first()
    last = hands.latest(table) if table else None
    if last is None or not _took_the_last_chip(tournament, last, player):
        return Exit(player)
    began_with = hands.stacks_after_dead_antes(last)[player.pk]
    return Exit(player, began_with, hands.knockers(last, player.pk), last)


def round_of(tournament: Tournament, exit_: Exit, table: int | None) -> int | None:
    """For an exit that is being recorded now. None unless it was in hand-for-hand play."""
    if (hand := exit_.hand) and hand.round:
        dealt = standing(tournament).filter(table=table, kind="deal").first()
        began = max(hand.round, dealt.sequence if dealt else 0)
        return round_before(tournament, began + 1, table)
    if tournament.hand_for_hand:
        return round_before(tournament, tournament.sequence + 1, table)
    return None


def round_before(tournament: Tournament, sequence: int, table: int | None) -> int | None:
    """The round of hand-for-hand play that a table was in, just before that command.

    A round begins when the next hand is called. Players change tables only between hands, so
    when a move follows a bust, the tables that it touched are in a new round even if nobody has
    called one.
    """
    earlier = standing(tournament).filter(sequence__lt=sequence)
    call = earlier.filter(kind__in=BUBBLE_KINDS).first()
    if call is None or call.kind == "end_hand_for_hand":
        return None  # It was announced during a hand, and then undone.
    called = call.sequence
    for move in earlier.filter(kind__in=moves.KINDS, sequence__gt=called):
        if table in moves.tables_between(move):
            out = Elimination.objects.filter(
                entry__tournament=tournament, sequence__range=(called, move.sequence)
            )
            last: int | None = out.aggregate(last=Max("sequence"))["last"]
            return last + 1 if last else called
    return called


def coming(tournament: Tournament, table: int, broke: Sequence[Entry]) -> list[tuple[Exit, int]]:
    """For a table's players without chips, the places that recording them out would give."""
    exits = [exit_of(tournament, player) for player in broke]
    placed = standings.places_after(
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
    return [(each, placed[each.player.pk]) for each in exits]


def _took_the_last_chip(tournament: Tournament, hand: Hand, player: Entry) -> bool:
    if hand.outcome is None or player.pk not in hand.entries:
        return False
    if hand.outcome["stacks"][hand.entries.index(player.pk)]:
        return False
    # They may have got chips again since, and lost those in hands that nobody followed.
    here = standing(tournament).filter(table=hand.table.number)
    ended = here.filter(details__hand=hand.pk).first()
    corrected = here.filter(kind="set_stack", sequence__gt=ended.sequence if ended else 0)
    return not corrected.filter(details__entry=player.pk).exclude(details__before=0).exists()
