"""A dealer's reports of a breach, while they wait for the director."""

from django.db.models import QuerySet

from players.models import Entry, Report
from poker.refusal import Refusal
from tournaments import rulebook
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament


def open_reports(tournament: Tournament) -> QuerySet[Report]:
    reports = Report.objects.filter(entry__tournament=tournament, entry__status=Entry.Status.LIVE)
    # Given `penalty=None`, SQLite starts from that index, and so reads every tournament's.
    reports = reports.exclude(penalty__isnull=False).filter(dismissed=False)
    return reports.select_related("entry__player", "rule").order_by("pk")


def report(context: Context, offender: Entry, *, rule: int, table: int) -> Details:
    broken = rulebook.find(context.tournament, rule)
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
