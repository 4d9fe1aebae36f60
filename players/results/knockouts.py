"""Bring the record of who knocked out whom into line with corrected places.

Nobody is knocked out by a player who went out before them, and the winner is not knocked out at
all. Where only one player can have done it, that is recorded. Otherwise the director is asked:
before a correction of the results is saved, or afterwards while the night is still running.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Max

from players import entries, placings
from players.models import Elimination, Entry
from players.results import result_versions
from poker.event.schedules import level_played
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command, Tournament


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
    before, recorded = placings.places(tournament), _recorded(tournament)
    survivors = max(entries.live(tournament).count(), 1)  # several, if a deal ended the night
    was_order = sorted(before, key=lambda entry: (before[entry], entry))
    order = sorted(was_order, key=places.__getitem__)
    successor = dict(zip(was_order, order, strict=True))
    ruled_out = _ruled_out(recorded, before, places)
    as_they_were = _as_they_were(tournament, before, places)
    result = Review({}, [])
    for predecessor, entry in successor.items():
        place, by = places[entry], recorded.get(entry, [])
        is_out, was_out = place > survivors, before[entry] > survivors
        if place == 1:
            result.certain.update({entry: []} if by else {})
            continue
        # If two names were mixed up, the knockout goes with the place.
        mixed_up = [successor[k] for k in recorded.get(predecessor, [])]
        with_the_place = [k for k in mixed_up if places[k] < place]
        still = [k for k in by if k not in ruled_out.get(entry, ())]
        loses_its_knocker = still != by or (by and was_out and not is_out)
        needs_a_knocker = is_out and not by and (not was_out or entry not in recorded)
        may_inherit = is_out and predecessor in ruled_out and set(with_the_place) - set(by)
        former = as_they_were.get(entry)
        may_revert = former is not None and set(former) != set(by)
        if not (loses_its_knocker or needs_a_knocker or may_inherit or may_revert):
            continue
        above = [other for other in order if places[other] < place]
        is_a_new_bust = before[predecessor] <= survivors  # a tie for first is being parted
        if not (by or mixed_up or former or (is_a_new_bust and _matter(tournament))):
            result.certain[entry] = []
        elif is_out and len(above) == 1 and (by or mixed_up) and former in (None, above):
            result.certain[entry] = above
        else:
            likely = still if loses_its_knocker else []
            likely = likely or with_the_place or above[:1] * is_a_new_bust
            likely = likely * is_out if former is None else former
            possible = above + [k for k in dict.fromkeys(by + likely) if places[k] >= place]
            result.doubts.append(Doubt(entry, by, likely, possible))
    return result


def uncredit_impossible(tournament: Tournament, before: Mapping[int, int]) -> Details:
    """For a night whose places have just changed from these. A shared knockout goes whole."""
    ruled_out = _ruled_out(_recorded(tournament), before, placings.places(tournament))
    rows = []
    for exit_ in placings.eliminations(tournament).filter(entry__in=list(ruled_out)):
        rows.append([exit_.entry_id, exit_.pk, sorted(exit_.by.values_list("pk", flat=True))])
        exit_.by.clear()
    return {"uncredited": rows} if rows else {}


def credit_again(command: Command) -> None:
    """Those that a command uncredited, unless the director has said since who made them."""
    for entry, knockout, by in command.details.get("uncredited", ()):
        exit_ = Elimination.objects.filter(pk=knockout, entry=entry).first()
        if exit_ and not followed_by(command, "credit_knockout", details__knockout=knockout):
            exit_.by.set(Entry.objects.filter(pk__in=by).exclude(status=Entry.Status.WITHDRAWN))


def record(context: Context, knockers: Mapping[int, Collection[int]]) -> Details:
    """By entry. A bust stays on record without its knockout, since older versions show its time.

    The details keep the credits that these replace, in case the places are changed back.
    """
    tournament, recorded = context.tournament, _recorded(context.tournament)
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
    replaced = [
        [e, recorded.get(e, [])] for e in knockers if {*knockers[e]} != {*recorded.get(e, [])}
    ]
    return {"knockers_before": replaced} if replaced else {}


def last_bust(tournament: Tournament, entry: Entry) -> Elimination | None:
    """The one whose knockout can be credited. A correction can give one to the former winner."""
    if tournament.finished_at and placings.places(tournament).get(entry.pk) == 1:
        return None
    return entry.eliminations.filter(rebuy=None).first()


def _ruled_out(
    recorded: Mapping[int, list[int]], before: Mapping[int, int], after: Mapping[int, int]
) -> dict[int, list[int]]:
    """By entry, those credited with knocking them out who no longer finish above them.

    A credit that was already at odds with the places is the director's own choice.
    """

    def outlasts(places: Mapping[int, int], knocker: int, entry: int) -> bool:
        return places.get(knocker, 0) < places.get(entry, 0)  # Those still in have no place.

    return {
        entry: lost
        for entry, by in recorded.items()
        if (lost := [k for k in by if outlasts(before, k, entry) and not outlasts(after, k, entry)])
    }


def _as_they_were(
    tournament: Tournament, before: Mapping[int, int], after: Mapping[int, int]
) -> dict[int, list[int]]:
    """By entry, the knockers that a correction replaced, if all return to the places they had."""
    found = {}
    corrections = tournament.commands.filter(kind="correct_results").order_by("sequence")
    for correction in corrections.filter(details__has_key="knockers_before"):
        replaced = result_versions.of(tournament).filter(number=correction.details["version"] - 1)
        then = dict(replaced.values_list("results__entry", "results__place"))
        for entry, by in correction.details["knockers_before"]:
            concerned = [entry, *by]
            are_back = all(e in after and after[e] == then.get(e) for e in concerned)
            if are_back and any(after[e] != before[e] for e in concerned):
                found[entry] = by
    return found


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
