"""Update who knocked out whom after the places have been corrected.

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
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.journal import followed_by
from tournaments.models import Command, Tournament


class Doubt(NamedTuple):
    """A knockout that the director has to be asked about."""

    entry: int
    recorded: list[int]  # who is credited with knocking them out
    likely: list[int]  # the answer to suggest
    possible: list[int]  # from first place down


class Review(NamedTuple):
    certain: dict[int, list[int]]  # by entry, who must have knocked them out, if that is a change
    doubts: list[Doubt]


def review(tournament: Tournament, places: Mapping[int, int]) -> Review:
    """Work out what these places, instead of the current ones, mean for each player's last bust."""
    if result_versions.written_knockouts(tournament) is not None:
        return Review({}, [])  # No busts are on record.
    before, recorded = placings.places(tournament), _recorded(tournament)
    survivors = max(entries.live(tournament).count(), 1)  # several, if a deal ended the night
    old_order = sorted(before, key=lambda entry: (before[entry], entry))
    order = sorted(old_order, key=places.__getitem__)
    successor = dict(zip(old_order, order, strict=True))  # who takes over each player's position
    ruled_out = _ruled_out(recorded, before, places)
    restorable = _restorable(tournament, before, places)
    result = Review({}, [])
    for predecessor, entry in successor.items():
        place, by = places[entry], recorded.get(entry, [])
        is_out, was_out = place > survivors, before[entry] > survivors
        if place == 1:
            if by:
                result.certain[entry] = []
            continue
        # If two names were mixed up, the knockout goes with the place.
        mixed_up = [successor[k] for k in recorded.get(predecessor, [])]
        with_the_place = [k for k in mixed_up if places[k] < place]
        still_possible = [k for k in by if k not in ruled_out.get(entry, ())]
        loses_its_knocker = still_possible != by or (by and was_out and not is_out)
        needs_a_knocker = is_out and not by and (not was_out or entry not in recorded)
        may_inherit = is_out and predecessor in ruled_out and set(with_the_place) - set(by)
        former = restorable.get(entry)
        may_revert = former is not None and set(former) != set(by)
        if not (loses_its_knocker or needs_a_knocker or may_inherit or may_revert):
            continue
        above = [other for other in order if places[other] < place]
        is_a_new_bust = before[predecessor] <= survivors  # A tie for first is being split.
        if not (by or mixed_up or former or (is_a_new_bust and _are_rewarded(tournament))):
            result.certain[entry] = []
        elif is_out and len(above) == 1 and (by or mixed_up) and former in (None, above):
            result.certain[entry] = above
        else:
            if former is not None:
                likely = former
            elif not is_out:
                likely = []
            elif loses_its_knocker and still_possible:
                likely = still_possible
            else:
                likely = with_the_place or (above[:1] if is_a_new_bust else [])
            possible = above + [k for k in dict.fromkeys(by + likely) if places[k] >= place]
            result.doubts.append(Doubt(entry, by, likely, possible))
    return result


def uncredit_impossible(tournament: Tournament, before: Mapping[int, int]) -> SideEffects:
    """Remove the credits that became impossible when the places changed from `before`.

    If one of the players who shared a knockout is ruled out, they all lose it.
    """
    ruled_out = _ruled_out(_recorded(tournament), before, placings.places(tournament))
    uncredited = []
    for elimination in placings.eliminations(tournament).filter(entry__in=list(ruled_out)):
        by = sorted(elimination.by.values_list("pk", flat=True))
        uncredited.append((elimination.entry_id, elimination.pk, by))
        elimination.by.clear()
    return {"uncredited": uncredited} if uncredited else {}


def credit_again(command: Command) -> None:
    """Restore the credits that a command removed, unless the director has set them since."""
    details = command.details_as(SideEffects)
    for entry, knockout, by in details.get("uncredited", ()):
        elimination = Elimination.objects.filter(pk=knockout, entry=entry).first()
        if elimination and not followed_by(command, "credit_knockout", details__knockout=knockout):
            knockers = Entry.objects.filter(pk__in=by).exclude(status=Entry.Status.WITHDRAWN)
            elimination.by.set(knockers)


def record(
    context: Context, knockers: Mapping[int, Collection[int]]
) -> list[tuple[int, list[int]]]:
    """Save who knocked out each entry. Return the credits that this replaces, by entry.

    A bust that loses its knockout stays on record, since older versions show its time.
    """
    tournament, recorded = context.tournament, _recorded(context.tournament)
    replaced = []
    for entry, by in knockers.items():
        elimination = Elimination.objects.filter(entry=entry, rebuy=None).first()
        if elimination is None:
            bought = entries.purchases(tournament).aggregate(last=Max("sequence"))["last"]
            elimination = Elimination.objects.create(
                entry_id=entry,
                sequence=max(tournament.sequence, bought + 1),  # after each of their bounties
                stack=0,
                level=level_played(tournament.schedule, context.clock.position),
                at=tournament.finished_at or context.now,
            )
        elimination.by.set(by)
        if set(by) != set(old := recorded.get(entry, [])):
            replaced.append((entry, old))
    return replaced


def last_bust(tournament: Tournament, entry: Entry) -> Elimination | None:
    """The bust whose knockout can be credited. After a correction, the former winner has one."""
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


def _restorable(
    tournament: Tournament, before: Mapping[int, int], after: Mapping[int, int]
) -> dict[int, list[int]]:
    """By entry, credits that a correction replaced, where all concerned get their places back."""
    found = {}
    corrections = tournament.commands.filter(kind="correct_results").order_by("sequence")
    for correction in corrections.filter(details__has_key="knockers_before"):
        details = correction.details_as(result_versions.Correction)
        replaced = result_versions.of(tournament).filter(number=details["version"] - 1)
        then = dict(replaced.values_list("results__entry", "results__place"))
        for entry, by in details["knockers_before"]:
            concerned = [entry, *by]
            are_back = all(e in after and after[e] == then.get(e) for e in concerned)
            if are_back and any(after[e] != before[e] for e in concerned):
                found[entry] = by
    return found


def _are_rewarded(tournament: Tournament) -> bool:
    """Whether a knockout wins money or points."""
    scores = tournament.league is not None and tournament.league.scoring.rewards_knockouts
    return scores or entries.totals(tournament).bounties > 0


def _recorded(tournament: Tournament) -> dict[int, list[int]]:
    """Who is credited with each entry's last bust. A knocker is given as their latest entry."""
    latest = dict(entries.field(tournament).values_list("player", "pk"))
    busts = Elimination.objects.filter(entry__in=entries.field(tournament))
    rows = busts.exclude(rebuy__isnull=False).order_by("by").values_list("entry", "by__player")
    recorded: dict[int, list[int]] = defaultdict(list)
    for entry, player in rows:
        recorded[entry] += [latest[player]] if player in latest else []
    return dict(recorded)
