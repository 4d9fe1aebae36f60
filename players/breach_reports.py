"""Keep dealers' reports of a breach until the director gives a penalty or dismisses them."""

from typing import TypedDict

from django import forms
from django.db.models import QuerySet

from common.forms.base_form import Form
from players.models import Entry, Report
from poker.refusal import Refusal
from tournaments import rulebook
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, command
from tournaments.models import Command, Tournament


def open_reports(tournament: Tournament) -> QuerySet[Report]:
    reports = Report.objects.filter(entry__tournament=tournament, entry__status=Entry.Status.LIVE)
    # With `penalty=None`, SQLite would use that index, and read every tournament's reports.
    reports = reports.exclude(penalty__isnull=False).filter(dismissed=False)
    return reports.select_related("entry__player", "rule").order_by("pk")


def add_report(context: Context, offender: Entry, *, rule: int, table: int) -> None:
    """Store a report, unless the same one is already open."""
    broken = rulebook.find(context.tournament, rule)
    if not open_reports(context.tournament).filter(entry=offender, rule=broken).exists():
        Report.objects.create(entry=offender, rule=broken, table=table)


class ReportForm(Form):
    report = forms.IntegerField()


class Dismissal(TypedDict):
    entry: int
    report: int


def undo_dismissal(context: Context, command: Command, details: Dismissal) -> None:
    Report.objects.filter(pk=details["report"]).update(dismissed=False)


@command(
    "dismiss_report",
    form=ReportForm,
    undo=undo_dismissal,
    describe="The report on {name} is dismissed",
    roles=FLOOR,
)
def dismiss_report(context: Context, *, report: int) -> Dismissal:
    row = open_reports(context.tournament).filter(pk=report).first()
    if row is None:
        raise Refusal("That report has already been dealt with.")
    row.dismissed = True
    row.save()
    return {"entry": row.entry_id, "report": report}
