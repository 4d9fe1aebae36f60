"""Every kind of command that a tap or a JSON request can send."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.forms import Form

from floor import busting, forms, opening, registration, undo
from players import penalties
from poker.refusal import Refusal
from tables import corrections, dealing, links, moves, reports, spotlight
from tables import forms as table_forms
from tournaments import journal, timekeeping
from tournaments.journal import Context, Details, Origin
from tournaments.models import Command, Tournament


class Kind(NamedTuple):
    perform: Callable[..., Details]
    form: type[Form] = Form


# For directors. These are the public JSON commands too, so their names and arguments are fixed.
FLOOR_KINDS = {
    "draw": Kind(opening.draw),
    "start": Kind(opening.start),
    "pause": Kind(timekeeping.pause),
    "resume": Kind(timekeeping.resume),
    "next_level": Kind(timekeeping.next_level),
    "previous_level": Kind(timekeeping.previous_level),
    "add_time": Kind(timekeeping.add_time, forms.TimeForm),
    "enter": Kind(registration.enter, forms.NameForm),
    "enter_many": Kind(registration.enter_many, forms.NamesForm),
    "withdraw": Kind(registration.withdraw, forms.EntryForm),
    "bust": Kind(busting.bust, forms.EntryForm),
    "rebuy": Kind(busting.rebuy, forms.RebuyForm),
    "move": Kind(moves.move, forms.MoveForm),
    "break_table": Kind(moves.break_table, forms.TableForm),
    "penalise": Kind(penalties.penalise, forms.PenaltyForm),
    "dismiss_report": Kind(penalties.dismiss_report, forms.ReportForm),
    "renew_dealer_link": Kind(links.renew, forms.TableForm),
    "undo": Kind(undo.undo, forms.UndoForm),
}

# For a dealer's screen. Each is given the table, and names the revision that it was made against.
TABLE_KINDS = {
    "deal": Kind(dealing.deal, table_forms.DealForm),
    "act": Kind(dealing.act, table_forms.ActionForm),
    "call_clock": Kind(dealing.call_clock),
    "misdeal": Kind(corrections.misdeal),
    "void_hand": Kind(corrections.void_hand),
    "set_stack": Kind(corrections.set_stack, table_forms.StackForm),
    "report": Kind(reports.report, forms.PenaltyForm),
    "show_on_tv": Kind(spotlight.show_hand),
    "clear_tv": Kind(spotlight.clear),
    "knock_out": Kind(busting.knock_out),
    "rebuy_at_table": Kind(busting.rebuy_at_table, forms.EntryForm),
    "reopen_hand": Kind(undo.reopen_hand),
    "undo": Kind(undo.undo_at_table),
}


def submit(tournament: Tournament, kind: str, data: Mapping[str, Any], origin: Origin) -> Command:
    perform, form = FLOOR_KINDS[kind]
    arguments = _arguments(form, data)
    do = partial(perform, **arguments)
    return journal.run(tournament.pk, kind, do, origin=origin, request=arguments)


def submit_at_table(
    tournament: Tournament, table: int, kind: str, data: Mapping[str, Any], origin: Origin
) -> Command:
    perform, form = TABLE_KINDS[kind]
    # A report is about a player, and holds however far the hand has moved on.
    revision = None if kind == "report" else _arguments(table_forms.RevisionForm, data)["revision"]
    return run_at_table(tournament, table, kind, perform, _arguments(form, data), origin, revision)


def run_at_table(
    tournament: Tournament,
    table: int,
    kind: str,
    perform: Callable[..., Details],
    arguments: Mapping[str, Any],
    origin: Origin,
    revision: int | None = None,
) -> Command:
    def do(context: Context) -> Details:
        row = dealing.take_table(context, table, revision)
        details = perform(context, row, **arguments)
        spotlight.follow(context, row)
        return details

    return journal.run(tournament.pk, kind, do, origin=origin, request=[table, revision, arguments])


def _arguments(form_class: type[Form], data: Mapping[str, Any]) -> dict[str, Any]:
    form = form_class(data)
    for name, errors in form.errors.as_data().items():
        # Django's own messages do not say which field they mean; ours need no label.
        ours = errors[0].code is None or name == "names"
        raise Refusal(errors[0].messages[0] if ours else f"{name}: {errors[0].messages[0]}")
    return form.cleaned_data
