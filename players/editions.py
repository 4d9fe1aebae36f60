"""Freeze a tournament's results, and correct them as a new version."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from itertools import pairwise

from django.db.models import QuerySet

from players import bounties, entries, standings
from players.models import Edition, Mailing, Result
from poker.event import payouts
from poker.event.offers import Sale
from poker.event.places import closed_up
from poker.refusal import Refusal
from poker.words import ordinal
from tournaments import money
from tournaments.journal import Context, Details
from tournaments.models import Command, League, Tournament

Outcomes = Mapping[int, tuple[int, int]]  # by entry, the place and the prize
_A_SLIP = timedelta(hours=6)  # an end that is undone within this was never a result
_REPLAYED = "The end was undone, and played again."


def of(tournament: Tournament) -> QuerySet[Edition]:
    return Edition.objects.filter(tournament=tournament)


def outcomes(tournament: Tournament) -> dict[int, tuple[int, int]]:
    return _outcomes_in(standings.results(tournament))


def as_played(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """The outcomes of the latest finish, before any correction."""
    finish = of(tournament).filter(reason__in=("", _REPLAYED)).last()
    return _outcomes_in(finish.results.all()) if finish else {}


def is_corrected(tournament: Tournament, edition: Edition | None = None) -> bool:
    """Whether its places or prizes are not those of the finish. By default, the current one's."""
    shown = _outcomes_in(edition.results.all()) if edition else outcomes(tournament)
    return bool(shown) and shown != as_played(tournament)


def _outcomes_in(results: QuerySet[Result]) -> dict[int, tuple[int, int]]:
    rows = results.values_list("entry", "place", "prize")
    return {entry: (place, prize) for entry, place, prize in rows}


def publish(context: Context, final: Outcomes, reason: str = "") -> Edition:
    tournament, earlier = context.tournament, of(context.tournament).count()
    tally, spend, rebuys = bounties.tally(tournament), Counter[int](), Counter[int]()
    for player, kind, amount in entries.purchases(tournament).values_list(
        "entry__player", "kind", "amount"
    ):
        spend[player] += amount
        rebuys[player] += kind in (Sale.REBUY, Sale.RE_ENTRY)
    of(tournament).update(current=False)
    edition = Edition.objects.create(
        tournament=tournament,
        number=earlier + 1,
        current=True,
        reason=reason or (_REPLAYED if earlier else ""),
        at=context.now,
        season_cut=entries.totals(tournament).season_cut,
    )
    results = [
        Result(
            edition=edition,
            entry_id=entry,
            place=final[entry][0],
            prize=final[entry][1],
            bounties=tally.won[player] + tally.kept[player],
            spend=spend[player],
            rebuys=rebuys[player],
            knockouts=tally.knockouts[player],
        )
        for entry, player in entries.field(tournament).values_list("pk", "player")
    ]
    Result.objects.bulk_create(_scored(tournament, results))
    return edition


def withdraw(context: Context) -> None:
    """For a tournament that is reopened. Results that anyone may have relied on stay readable."""
    editions = of(context.tournament)
    latest, mailed = editions.last(), Mailing.objects.filter(entry__tournament=context.tournament)
    if latest and latest.number == 1 and context.now - latest.at < _A_SLIP and not mailed.exists():
        latest.delete()
    editions.update(current=False)


def rescore(tournament: Tournament) -> None:
    """After it has joined or left a league, or the league's scoring has changed."""
    results = list(standings.results(tournament))
    before = [result.points for result in results]
    changed = [
        r
        for r, points in zip(_scored(tournament, results), before, strict=True)
        if r.points != points
    ]
    Result.objects.bulk_update(changed, ["points"])


def credit_knockout(context: Context, *, knockout: int, by: list[int]) -> Details:
    details = bounties.credit(context, knockout=knockout, by=by)
    _refresh(context)
    return details


def undo_credit(context: Context, command: Command) -> None:
    bounties.undo_credit(context, command)
    _refresh(context)


def _refresh(context: Context) -> None:
    if context.tournament.finished_at:
        publish(context, outcomes(context.tournament), "A knockout was credited afresh.")


def correct(context: Context, *, typed: Outcomes, reason: str, version: int) -> Details:
    """`version` is the one that was edited. Prizes that were left alone follow the places."""
    tournament, before = context.tournament, outcomes(context.tournament)
    if (
        not of(tournament).filter(number=version, current=True).exists()
        or typed.keys() != before.keys()
    ):
        raise Refusal("The results have changed since you opened them. Open them again.")
    places = {entry: place for entry, (place, _) in typed.items()}
    whole = closed_up(places)
    if missing := [whole[entry] for entry in places if whole[entry] != places[entry]]:
        raise Refusal(f"Nobody is {ordinal(min(missing))}, or a tie needs a gap after it: 3, 3, 5.")
    prizes = _prizes(tournament, before, typed)
    after = {entry: (place, prizes[entry]) for entry, place in places.items()}
    if after == before:
        raise Refusal("Nothing has been changed.")
    return {"version": publish(context, after, reason).number}


def _prizes(tournament: Tournament, before: Outcomes, typed: Outcomes) -> dict[int, int]:
    """Edited prizes that make sense just as they stand are taken so."""
    places = {entry: place for entry, (place, _) in typed.items()}
    prizes = {entry: prize for entry, (_, prize) in typed.items()}
    edited = {entry: prize for entry, prize in prizes.items() if prize != before[entry][1]}
    if edited and not _why_unpayable(tournament, before, places, prizes):
        return prizes
    followed = prizes | _following(tournament, before, places) | edited
    if edited and (fault := _why_unpayable(tournament, before, places, followed)):
        note = " Those that you left alone have followed their places." * (followed != prizes)
        raise Refusal(fault + note)
    return followed


def _why_unpayable(
    tournament: Tournament, before: Outcomes, places: Mapping[int, int], prizes: Mapping[int, int]
) -> str:
    """Empty if they add up, and only a deal pays a worse place more."""
    total, pool = sum(prizes.values()), entries.totals(tournament).pool
    # In an imported night, what was paid may not be the pool.
    paid = sum(prize for _, prize in before.values())
    if total not in (pool, paid):
        gap, whole, old = (money.written(n, tournament) for n in (abs(total - pool), pool, paid))
        either = f" Make them {whole}, or {old} as before." * (paid != pool)
        return (
            f"The prizes come to {gap} {'more' if total > pool else 'less'} than the pool.{either}"
        )
    ranked = sorted(places.keys() - _dealt(tournament), key=lambda e: (places[e], -prizes[e]))
    for better, worse in pairwise(ranked):
        if prizes[worse] > prizes[better]:
            return f"{ordinal(places[worse])} would win more than {ordinal(places[better])}."
    return ""


def _dealt(tournament: Tournament) -> set[int]:
    return set(tournament.deals[0]["entries"]) if tournament.deals else set()


def _following(
    tournament: Tournament, before: Outcomes, places: Mapping[int, int]
) -> dict[int, int]:
    """A share of a deal stays with the player who agreed it."""
    dealt = _dealt(tournament)
    others = {entry: place for entry, place in places.items() if entry not in dealt}
    ladder = [
        prize for _, prize in sorted((before[e] for e in others), key=lambda o: (o[0], -o[1]))
    ]
    usual = entries.totals(tournament).prizes[len(dealt) :]
    was = closed_up({entry: before[entry][0] for entry in others})
    if payouts.winnings(usual, was) == {entry: before[entry][1] for entry in others}:
        ladder = usual  # so that those who shared a prize can be parted
    return payouts.winnings(ladder, closed_up(others))


def _scored(tournament: Tournament, results: list[Result]) -> list[Result]:
    league = League.objects.filter(pk=tournament.league_id or 0).first()
    unit = money.unit(tournament)
    for result in results:
        result.points = (
            0
            if league is None
            else league.scoring.points(
                field=len(results),
                place=result.place,
                buy_in=tournament.buy_in / unit,
                spend=result.spend / unit,
                knockouts=result.knockouts,
            )
        )
    return results
