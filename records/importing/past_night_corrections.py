"""Correct the date, knockouts or players of a night of which only the results are known."""

from collections.abc import Mapping
from datetime import date, datetime, time

from floor.entries import registration
from players import entries, roster
from players.models import Entry
from players.results import result_versions
from players.results.result_versions import Outcomes, WrittenResults
from poker.event.offers import Sale
from poker.event.places import closed_up
from poker.files.names import letters
from poker.refusal import Refusal
from poker.words import ordinal, stopped
from records.importing.past_nights import Finisher, repeats, require_confirmed
from tournaments.commands.context import Context
from tournaments.commands.registry import DIRECTOR_ONLY, Final, command


@command(
    result_versions.REWRITTEN,
    form=None,
    undo=Final("Every version stays. Correct the night again."),
    describe="The date, the knockouts or the players are corrected",
    roles=DIRECTOR_ONLY,
)
def correct(
    context: Context,
    *,
    version: int,
    day: date,
    knockouts: Mapping[int, int],
    forgotten: Finisher | None,
    confirmed: str = "",
) -> WrittenResults:
    """Publish a new version. `version` is the one that was edited, and `knockouts` is by entry."""
    tournament = context.tournament
    before = result_versions.written_knockouts(tournament)
    outcomes = result_versions.outcomes(tournament)
    if before is None:
        raise Refusal("This night was not added from a list. Choose Correct the results.")
    is_current = result_versions.of(tournament).filter(number=version, current=True).exists()
    if not is_current or knockouts.keys() != outcomes.keys():
        raise Refusal("The results have changed since you opened them. Open them again.")
    counts, reasons = {entry: count for entry, count in knockouts.items() if count}, []
    if is_moved := day != tournament.day:
        noon = datetime.combine(day, time(12), tournament.zone)
        tournament.created_at = tournament.started_at = tournament.finished_at = noon
        reasons.append("The date was corrected.")
    if counts != before:
        reasons.append("The knockouts were corrected.")
    if forgotten:
        outcomes = _make_room(outcomes, forgotten)
        entry = _enter(context, forgotten.name)
        outcomes[entry] = forgotten.place, forgotten.prize
        field = entries.field(tournament)
        out = [pk for pk, (place, _) in outcomes.items() if place > 1]
        field.filter(pk__in=out).update(status=Entry.Status.OUT, stack=0)
        reasons.append("A forgotten player was added.")
    if not reasons:
        raise Refusal("Nothing has been changed.")
    if is_moved:
        require_confirmed(list(repeats(tournament)), confirmed)
    result_versions.publish(context, outcomes, " ".join(reasons), written=counts)
    return {"knockout_counts": list(counts.items())}


def _make_room(outcomes: Outcomes, new: Finisher) -> dict[int, tuple[int, int]]:
    """Move everyone down from the new player's place. They keep their prizes."""
    places = {entry: place + (place >= new.place) for entry, (place, _) in outcomes.items()}
    if (right := closed_up(places | {0: new.place})[0]) != new.place:
        typed, free = stopped(ordinal(new.place)), stopped(ordinal(right))
        raise Refusal(f"Nobody can be {typed} The next place is {free}")
    for place, prize in outcomes.values():
        if prize > new.prize if place >= new.place else prize < new.prize:
            raise Refusal(
                "A worse place would win more than a better one. Check the prize, or add the "
                "player last and then change the places under Correct the results."
            )
    return {entry: (places[entry], prize) for entry, (_, prize) in outcomes.items()}


def _enter(context: Context, name: str) -> int:
    tournament = context.tournament
    (name,) = roster.spelt_as_regulars(tournament, [name], [])
    present = set(entries.field(tournament).values_list("player", flat=True))
    if roster.respellings([name], present, letters):
        raise Refusal(f"{name} is in the results already. For somebody else, add a surname.")
    players = roster.identify(tournament, [name], [], namesakes=False)
    return registration.create_entries(context, players, Sale.BUY_IN)[0].pk
