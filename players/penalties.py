"""Conduct penalties. They run on time played, so they stand still in breaks and pauses."""

from typing import NamedTuple

from django.db.models import QuerySet

from players import entries
from players.models import Entry, Penalty
from poker.event import conduct
from poker.event.schedules import MINUTE_MS, level_number
from poker.refusal import Refusal
from tournaments.journal import Context, Details
from tournaments.models import Command, Tournament


class Serving(NamedTuple):
    penalty: Penalty
    ends_ms: int  # on the clock's total of time played


def log(tournament: Tournament) -> QuerySet[Penalty]:
    given = Penalty.objects.filter(entry__tournament=tournament)
    return given.select_related("entry__player", "rule").order_by("pk")


def unserved(tournament: Tournament, played_ms: int) -> list[Serving]:
    """Penalties with time left, of players who are still in, oldest first."""
    if tournament.status != Tournament.Status.RUNNING:
        return []
    given = list(log(tournament).filter(entry__status=Entry.Status.LIVE))
    sentences = (conduct.Sentence(p.entry_id, p.given_ms, p.minutes * MINUTE_MS) for p in given)
    servings = map(Serving, given, conduct.ends(sentences))
    return [serving for serving in servings if serving.ends_ms > played_ms]


def away(tournament: Tournament, played_ms: int) -> dict[int, Serving]:
    """By entry, the last penalty that each absent player has to serve."""
    return {serving.penalty.entry_id: serving for serving in unserved(tournament, played_ms)}


def penalise(context: Context, *, entry: int, rule: int) -> Details:
    context.require_running()
    tournament, clock = context.tournament, context.clock
    offender = entries.find(tournament, entry)
    entries.require_live(offender)
    broken = tournament.rules.filter(number=rule).first()
    if broken is None:
        raise Refusal(f"There is no rule {rule}. The rules are 1 to {tournament.rules.count()}.")
    penalty = Penalty.objects.create(
        entry=offender,
        rule=broken,
        minutes=broken.minutes,
        given_ms=clock.played_ms,
        level=level_number(tournament.schedule, clock.position),
        at=context.now,
    )
    return {"entry": entry, "penalty": penalty.pk, "rule": rule, "minutes": penalty.minutes}


def undo_penalty(context: Context, command: Command) -> None:
    Penalty.objects.filter(pk=command.details["penalty"]).delete()
