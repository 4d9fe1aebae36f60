"""Bring the record of who knocked out whom into line with corrected places.

Nobody is knocked out by a player who went out before them, and the winner is not knocked out at
all. Where only one player can have done it, that is recorded. Otherwise the director is asked.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Max

from players import entries, standings
from players.models import Elimination, Entry
from poker.event.schedules import level_played
from tournaments.journal import Context
from tournaments.models import Tournament


class Doubt(NamedTuple):
    entry: int
    recorded: list[int]  # who is credited with knocking them out
    likely: list[int]
    possible: list[int]  # from first place down


class Review(NamedTuple):
    certain: dict[int, list[int]]  # by entry, who must have knocked them out, if that is news
    doubts: list[Doubt]


def review(tournament: Tournament, places: Mapping[int, int]) -> Review:
    """What these places, instead of the current ones, mean for each player's last bust."""
    before, recorded = standings.places(tournament), _recorded(tournament)
    survivors = max(entries.live(tournament).count(), 1)  # several, if a deal ended the night
    was_order = sorted(before, key=lambda entry: (before[entry], entry))
    order = sorted(was_order, key=places.__getitem__)
    successor = dict(zip(was_order, order, strict=True))
    result = Review({}, [])
    for predecessor, entry in successor.items():
        place, by = places[entry], recorded.get(entry, [])
        is_out, was_out = place > survivors, before[entry] > survivors
        # A credit that was already at odds with the places is the director's own choice.
        still = [k for k in by if places[k] < place or before[k] >= before[entry]]
        if place == 1:
            result.certain.update({entry: []} if by else {})
            continue
        loses_its_knocker = still != by or (by and was_out and not is_out)
        needs_a_knocker = is_out and not by and (not was_out or entry not in recorded)
        if not loses_its_knocker and not needs_a_knocker:
            continue
        above = [other for other in order if places[other] < place]
        # If two names were mixed up, the knockout goes with the place.
        mixed_up = [successor[k] for k in recorded.get(predecessor, [])]
        is_a_new_bust = before[predecessor] <= survivors  # a tie for first is being parted
        if not (by or mixed_up or (is_a_new_bust and _matter(tournament))):
            result.certain[entry] = []
        elif is_out and len(above) == 1 and (by or mixed_up):
            result.certain[entry] = above
        else:
            likely = (
                still or [k for k in mixed_up if places[k] < place] or above[:1] * is_a_new_bust
            )
            possible = above + [k for k in by if places[k] >= place]
            result.doubts.append(Doubt(entry, by, likely if is_out else [], possible))
    return result


def record(context: Context, knockers: Mapping[int, Collection[int]]) -> None:
    """By entry. A bust stays on record without its knockout, since older versions show its time."""
    tournament = context.tournament
    for entry, by in knockers.items():
        exit_ = Elimination.objects.filter(entry=entry, rebuy=None).first()
        if exit_ is None:
            bought = entries.purchases(tournament).aggregate(last=Max("sequence"))["last"]
            exit_ = Elimination.objects.create(
                entry_id=entry,
                sequence=max(tournament.sequence, bought + 1),  # after each of their bounties
                stack=0,
                level=level_played(tournament.schedule, context.clock.position),
                at=tournament.finished_at or context.now,
            )
        exit_.by.set(by)


def last_bust(tournament: Tournament, entry: Entry) -> Elimination | None:
    """The one whose knockout can be credited. A correction can give one to the former winner."""
    if tournament.finished_at and standings.places(tournament).get(entry.pk) == 1:
        return None
    return entry.eliminations.filter(rebuy=None).first()


def _matter(tournament: Tournament) -> bool:
    """Whether a knockout wins money or points."""
    scores = tournament.league is not None and tournament.league.knockout > 0
    return scores or entries.totals(tournament).bounties > 0


def _recorded(tournament: Tournament) -> dict[int, list[int]]:
    """For each last bust, who is credited with it, under the entry that holds their place."""
    latest = dict(entries.field(tournament).values_list("player", "pk"))
    busts = Elimination.objects.filter(entry__in=entries.field(tournament))
    rows = busts.exclude(rebuy__isnull=False).order_by("by").values_list("entry", "by__player")
    recorded: dict[int, list[int]] = defaultdict(list)
    for entry, player in rows:
        recorded[entry] += [latest[player]] if player in latest else []
    return dict(recorded)
