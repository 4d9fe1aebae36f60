"""Conduct penalties. They run on time played, so they stand still in breaks and pauses."""

from typing import NamedTuple

from django.db.models import QuerySet

from players import entries
from players.models import Entry, Penalty, Report
from poker.event import conduct
from poker.event.schedules import MINUTE_MS, level_number
from poker.refusal import Refusal
from tournaments.journal import Context, Details
from tournaments.models import Command, Rule, Tournament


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
    broken = _find_rule(tournament, rule)
    penalty = Penalty.objects.create(
        entry=offender,
        rule=broken,
        minutes=broken.minutes,
        given_ms=clock.played_ms,
        level=level_number(tournament.schedule, clock.position),
        at=context.now,
    )
    offender.reports.filter(rule=broken, penalty=None, dismissed=False).update(penalty=penalty)
    return {"entry": entry, "penalty": penalty.pk, "rule": rule, "minutes": penalty.minutes}


def undo_penalty(context: Context, command: Command) -> None:
    Penalty.objects.filter(pk=command.details["penalty"]).delete()


def open_reports(tournament: Tournament) -> QuerySet[Report]:
    reports = Report.objects.filter(entry__tournament=tournament, penalty=None, dismissed=False)
    return reports.filter(entry__status=Entry.Status.LIVE).select_related("entry__player", "rule")


def report(context: Context, offender: Entry, *, rule: int, table: int) -> Details:
    broken = _find_rule(context.tournament, rule)
    if not open_reports(context.tournament).filter(entry=offender, rule=broken).exists():
        Report.objects.create(entry=offender, rule=broken, table=table)
    return {"entry": offender.pk, "rule": rule}


def dismiss_report(context: Context, *, report: int) -> Details:
    row = open_reports(context.tournament).filter(pk=report).first()
    if row is None:
        raise Refusal("That report has already been dealt with.")
    row.dismissed = True
    row.save()
    return {"entry": row.entry_id, "report": report}


def undo_dismissal(context: Context, command: Command) -> None:
    Report.objects.filter(pk=command.details["report"]).update(dismissed=False)


def _find_rule(tournament: Tournament, number: int) -> Rule:
    if rule := tournament.rules.filter(number=number).first():
        return rule
    raise Refusal(f"There is no rule {number}. The rules are 1 to {tournament.rules.count()}.")
