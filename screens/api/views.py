"""The JSON routes, for stream overlays, hardware buttons and scripts."""

import json
from typing import Any

from django.forms import BooleanField
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from common import command_line, transactions
from common.forms.fields import ByEntryField, IdsField
from floor import conflicts, dispatch, log_sentences
from poker.event.clock import epoch_ms
from poker.refusal import Refusal
from screens.api import public_state
from screens.guards import with_code
from screens.live.responses import idempotency_key
from tournaments.access import api_tokens
from tournaments.commands import registry
from tournaments.commands.journal import Origin

_ANSWERED = ("entry", "penalty", "guest")
_TAKES = {BooleanField: bool, IdsField: list, ByEntryField: dict}
_WANTED = {BooleanField: "true or false", IdsField: "a list of ids", ByEntryField: "an object"}


@never_cache
def time(request: HttpRequest) -> HttpResponse:
    """What a screen measures its own clock against."""
    return HttpResponse(str(epoch_ms(timezone.now())), content_type="text/plain")


@never_cache
def state(request: HttpRequest, code: str) -> HttpResponse:
    with transactions.reading():
        tournament = with_code(code)
        if tournament is None:
            return _error(404, f"No tournament has the code {code}.")
        return JsonResponse(public_state.state(tournament, timezone.now()))


@csrf_exempt  # It takes a token and never a cookie, so another site has nothing to ride on.
def command(request: HttpRequest, code: str, kind: str) -> HttpResponse:
    if request.method != "POST":
        return _error(405, "Commands are sent with POST.", {"Allow": "POST"})
    user_id = api_tokens.api_user_id(request.headers.get("Authorization", ""))
    if user_id is None:
        source = command_line.for_a_visitor(request, "token")
        message = f"Send Authorization: Bearer TOKEN. Make one in Settings, or with `{source}`."
        return _error(401, message, {"WWW-Authenticate": "Bearer"})
    tournament = with_code(code)
    if tournament is None:
        return _error(404, f"No tournament has the code {code}.")
    if kind not in (public := registry.for_api()):
        return _error(404, f"There is no command {kind}. Try {', '.join(sorted(public))}.")
    try:
        origin = Origin(idempotency_key(request), user_id=user_id)
        done = dispatch.submit(tournament, kind, _arguments(request.body, public[kind]), origin)
    except Refusal as refusal:
        hint = f' To do it anyway, add "{refusal.remedy.flag}": true.' if refusal.remedy else ""
        return _error(422, f"{refusal}{hint}")
    ids = {name: done.details[name] for name in _ANSWERED if done.details.get(name)}
    return JsonResponse({"command": done.sequence, "message": log_sentences.sentence(done), **ids})


def _arguments(body: bytes, kind: registry.Kind) -> dict[str, Any]:
    try:
        data = json.loads(body or b"{}", parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The body is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise Refusal('The body must be a JSON object, such as {"entry": 7}.')
    fields = kind.form.base_fields if kind.form else {}
    fields = fields | (conflicts.PageForm.base_fields if kind.clashes else {})
    for name, field in fields.items():
        given = data.get(name)
        if isinstance(given, bool | list | dict) and type(given) is not _TAKES.get(type(field)):
            raise Refusal(f"{name}: Send {_WANTED.get(type(field), 'a single number or text')}.")
        if isinstance(field, BooleanField) and not isinstance(given, bool | None):
            raise Refusal(f"{name}: Send true or false.")
    return data


def _error(status: int, message: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"error": message}, status=status, headers=headers)
