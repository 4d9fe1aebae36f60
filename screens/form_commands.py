"""Run a command on behalf of a request, or of a form that fills a page."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.forms.edit_form import KeyedForm
from common.tokens import digest
from floor import log_sentences
from floor.eliminations import place_changes
from poker.refusal import Refusal
from screens.guards import floor_role
from tournaments.access.roles import DEALER
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import Origin, run
from tournaments.models import Command, Tournament


def origin_of(request: HttpRequest, tournament: Tournament, key: str) -> Origin:
    """Return who is sending a command. The view's guard must already have admitted the request."""
    return Origin(key, floor_role(request, tournament) or DEALER, request.user.pk)


def run_form(
    request: HttpRequest,
    tournament: Tournament,
    form: KeyedForm,
    kind: str,
    perform: Callable[..., Details],
    **arguments: Any,
) -> bool:
    """Run a valid form's command. If it is refused, add the error to the form and return False."""
    origin = origin_of(request, tournament, form.command_key)

    def perform_unless_changed(context: Context) -> Details:
        # The form was validated before the lock was taken, so another save may have come first.
        since = tournament.commands.filter(sequence__gt=tournament.sequence)
        if since.filter(kind__in=(kind, "undo")).exists():
            raise Refusal("Somebody else saved a change at the same moment. Save again.")
        return place_changes.recording(kind, perform)(context, **arguments)

    try:
        run(tournament.pk, kind, perform_unless_changed, origin=origin, request=None)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


def command_of(tournament: Tournament, form: KeyedForm) -> Command:
    """Return the journal row of a form that `run_form` has saved."""
    return tournament.commands.get(key=digest(form.command_key))


def to_the_console(request: HttpRequest, tournament: Tournament, form: KeyedForm) -> HttpResponse:
    """Redirect to the console, with a message that says what the form did and offers Undo."""
    command, console = command_of(tournament, form), redirect("console", tournament.code)
    # Only that console offers Undo, since the number means another command elsewhere.
    undo = f"{console.url} {command.sequence}"
    messages.success(request, log_sentences.sentence(command), extra_tags=undo)
    return console
