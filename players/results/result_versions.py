"""Freeze a tournament's results, as numbered versions."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from players import entries, placings
from players.models import Edition, Entry, Mailing, Result
from players.models.results import REPLAYED
from players.money import bounties
from players.results import night_points
from players.results.night_points import Finish
from poker import figures
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.models import Tournament

Outcomes = Mapping[int, tuple[int, int]]  # by entry, the place and the prize
_MISTAKEN_FINISH = timedelta(hours=6)  # A finish that is undone within this leaves no version.
WRITTEN = "add_results"  # the kind of command that has `WrittenResults`
REWRITTEN = "correct_past_night"  # and the kind that replaces them


class WrittenResults(TypedDict):
    """The details of the command that adds a night of which only the results are known."""

    knockout_counts: list[tuple[int, int]]  # by entry. Nobody knows whom they knocked out.


class Correction(TypedDict):
    """The details of "correct_results". They are here because knockouts.py reads them too."""

    version: int
    # Each entry whose knockout it changed, with who had been credited.
    knockers_before: NotRequired[list[tuple[int, list[int]]]]


def of(tournament: Tournament) -> QuerySet[Edition]:
    return Edition.objects.filter(tournament=tournament)


def outcomes(tournament: Tournament) -> dict[int, tuple[int, int]]:
    return _outcomes_in(placings.results(tournament))


def as_played(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """The outcomes of the latest finish, before any correction."""
    finish = _finish(tournament)
    return _outcomes_in(finish.results.all()) if finish else {}


def since_the_finish(tournament: Tournament) -> Iterator[Outcomes]:
    """The outcomes of the latest finish, and of each version after it."""
    finish = _finish(tournament)
    for edition in of(tournament).filter(number__gte=finish.number) if finish else ():
        yield _outcomes_in(edition.results.all())


def _finish(tournament: Tournament) -> Edition | None:
    return of(tournament).filter(reason__in=("", REPLAYED)).last()


def is_corrected(tournament: Tournament, edition: Edition | None = None) -> bool:
    """Whether a version's places or prizes differ from the finish. The default is the current."""
    shown = _outcomes_in(edition.results.all()) if edition else outcomes(tournament)
    return bool(shown) and shown != as_played(tournament)


def _outcomes_in(results: QuerySet[Result]) -> dict[int, tuple[int, int]]:
    rows = results.values_list("entry", "place", "prize")
    return {entry: (place, prize) for entry, place, prize in rows}


def run_here() -> QuerySet[Tournament]:
    """The tournaments that have levels worth repeating: not those known only by their results."""
    return Tournament.objects.exclude(commands__kind=WRITTEN)


def written_knockouts(tournament: Tournament) -> dict[int, int] | None:
    """Each entry's knockouts, if only the night's results are known. Otherwise None."""
    row = tournament.commands.filter(kind__in=(WRITTEN, REWRITTEN)).order_by("sequence").last()
    return dict(row.details_as(WrittenResults)["knockout_counts"]) if row else None


def publish(
    context: Context, final: Outcomes, reason: str = "", written: Mapping[int, int] | None = None
) -> Edition:
    """Save these places and prizes as the next version, with bounties and league points.

    `written` gives `written_knockouts` while their command is still running.
    """
    tournament, earlier = context.tournament, of(context.tournament).count()
    if written is None:
        written = (written_knockouts(tournament) if earlier else None) or {}
    results = draft(tournament, final, written)
    of(tournament).update(current=False)
    edition = Edition.objects.create(
        tournament=tournament,
        number=earlier + 1,
        current=True,
        reason=reason or (REPLAYED if earlier else ""),
        at=context.now,
        season_cut=entries.totals(tournament).season_cut,
    )
    for result in results:
        result.edition = edition
    if error := _score(tournament, results):
        edition.points_error = error
        edition.save(update_fields=["points_error"])
    Result.objects.bulk_create(results)
    return edition


def draft(tournament: Tournament, final: Outcomes, written: Mapping[int, int]) -> list[Result]:
    """The results that these places and prizes give. They are not saved, and have no points."""
    tally, (spend, rebuys) = bounties.tally(tournament), entries.spending(tournament)
    return [
        Result(
            entry_id=entry,
            place=final[entry][0],
            prize=final[entry][1],
            bounties=tally.won[player] + tally.kept[player],
            spend=spend[player],
            rebuys=rebuys[player],
            knockouts=tally.knockouts[player] + written.get(entry, 0),
        )
        for entry, player in entries.field(tournament).values_list("pk", "player")
    ]


def withdraw(context: Context) -> None:
    """Withdraw a reopened tournament's results. Any that people may have relied on are kept."""
    editions = of(context.tournament)
    latest, mailed = editions.last(), Mailing.objects.filter(entry__tournament=context.tournament)
    is_recent = latest and context.now - latest.at < _MISTAKEN_FINISH
    if latest and latest.number == 1 and is_recent and not mailed.exists():
        latest.delete()
    editions.update(current=False)


def rescore(tournament: Tournament) -> None:
    """Work out league points again, after the tournament's league or its scoring has changed."""
    results = list(placings.results(tournament))
    before = [result.points for result in results]
    error = _score(tournament, results)
    changed = [r for r, points in zip(results, before, strict=True) if r.points != points]
    Result.objects.bulk_update(changed, ["points"])
    of(tournament).filter(current=True).exclude(points_error=error).update(points_error=error)


def as_finishes(tournament: Tournament, results: list[Result]) -> list[Finish]:
    players = dict(Entry.objects.filter(tournament=tournament).values_list("pk", "player"))
    return [
        Finish(players[r.entry_id], r.place, r.spend, r.prize, r.knockouts, r.rebuys)
        for r in results
    ]


def _score(tournament: Tournament, results: list[Result]) -> str:
    """Set each result's points. If the league's formula fails, nobody scores, and it says why."""
    awarded, error = dict[int, int](), ""
    finishes = as_finishes(tournament, results)
    try:
        with figures.written_as(figures.ENGLISH):  # The reason is stored.
            awarded = night_points.award(tournament, finishes, field=len(results))
    except Refusal as refusal:
        error = str(refusal)
    for result, finish in zip(results, finishes, strict=True):
        result.points = awarded.get(finish.player, 0)
    return error
