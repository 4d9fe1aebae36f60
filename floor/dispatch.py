"""Check the arguments of a tap or a JSON request, and run the command that it names."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext

from common import transactions
from common.forms.base_form import Form
from floor import conflicts, penalising
from floor.eliminations import place_changes
from floor.entries import extra_chips
from players.money import cash_sales, overdrafts
from poker.refusal import Refusal
from tables.hands import all_in_on_tv, table_commands
from tables.models import Table
from tables.seating import proposals
from tournaments.access import roles
from tournaments.commands import journal, registry
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import Origin
from tournaments.models import Command, Tournament


class RevisionForm(Form):
    """The table's revision when its screen was drawn."""

    revision = forms.IntegerField()


def submit(
    tournament: Tournament,
    name: str,
    data: Mapping[str, Any],
    origin: Origin,
    *,
    tapped: bool = False,
) -> Command:
    """`tapped` means that it comes from a person at a console, who can be asked a question."""
    kind = (registry.for_phones() if origin.role == roles.PLAYER else registry.for_console())[name]
    arguments = _arguments(kind.form or Form, data)
    page = _page_shown(kind, data)

    def perform(context: Context) -> Details:
        if page:
            conflicts.check(context, origin, kind, arguments, **page)
        if tapped and name in extra_chips.KINDS and not data.get(extra_chips.GO_AHEAD.flag):
            extra_chips.question_odd_chips(context, arguments["chips"])
        return kind.perform(context, **arguments)

    if tapped and name in cash_sales.KINDS:
        return _run(tournament, name, cash_sales.taking_cash(perform), origin, arguments)
    if not kind.takes_cash:
        return _run(tournament, name, perform, origin, arguments)
    ask = tapped and not data.get(overdrafts.GO_AHEAD.flag)
    return _run(tournament, name, overdrafts.watch(name, perform, ask=ask), origin, arguments)


def submit_at_table(
    tournament: Tournament, table: int, name: str, data: Mapping[str, Any], origin: Origin
) -> Command:
    kind = registry.for_tables()[name]
    revision = _arguments(RevisionForm, data)["revision"] if kind.checks_revision else None
    arguments = _arguments(kind.form or Form, data)
    page = _page_shown(kind, data)

    def perform(context: Context, row: Table, **arguments: object) -> Details:
        if page:
            conflicts.check(context, origin, kind, arguments, **page)
        return kind.perform(context, row, **arguments)

    return run_at_table(tournament, table, name, perform, arguments, origin, revision)


def run_at_table(
    tournament: Tournament,
    table: int,
    name: str,
    perform: Callable[..., Details],
    arguments: Mapping[str, Any],
    origin: Origin,
    revision: int | None = None,
) -> Command:
    """Run a table's command whose arguments have already been checked."""

    def at_table(context: Context) -> Details:
        is_watching = context.tournament.tables_only_watch and context.role == roles.DEALER
        if is_watching and name != "call_director":
            raise Refusal(
                gettext("The director has set the tables to watch only. Call the director.")
            )
        row = table_commands.take_table(context, table, revision)
        details = perform(context, row, **arguments)
        all_in_on_tv.follow(context, row)
        penalising.start_waiting_penalties(context, table)
        return details

    return _run(tournament, name, at_table, origin, [table, revision, arguments])


def _run(
    tournament: Tournament,
    name: str,
    perform: Callable[[Context], Details],
    origin: Origin,
    request: object,
) -> Command:
    """If the command ends a hand that a confirmed move was waiting for, that move follows it."""
    recorded = place_changes.recording(name, perform)
    with transactions.writing():
        command = journal.run(tournament.pk, name, recorded, origin=origin, request=request)
        if proposals.is_due(command.tournament):
            role = proposals.agreed_by(command.tournament)
            key = f"after {command.sequence} {origin.key}"
            then = replace(origin, key=key, role=role, user_id=None)
            journal.run(tournament.pk, "balance", proposals.carry_out, origin=then, request=None)
    return command


def _page_shown(kind: registry.Kind, data: Mapping[str, Any]) -> dict[str, Any] | None:
    """Return what the sender's page showed, if it says so and this command can clash."""
    has_said = any(name in data for name in conflicts.PageForm.base_fields)
    return _arguments(conflicts.PageForm, data) if kind.clashes and has_said else None


def _arguments(form_class: type[Form], data: Mapping[str, Any]) -> dict[str, Any]:
    if form_class is Form:  # It has no fields.
        return {}
    form = form_class(data)
    for field, errors in form.errors.as_data().items():
        # A stock message does not say which field it means, so it gets the field's name.
        is_specific = errors[0].code is None or field in ("names", "reason", "ruling", "text")
        message = errors[0].messages[0]
        raise Refusal(message if is_specific else f"{field}: {message}")
    return form.cleaned_data
