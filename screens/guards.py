"""View decorators that find the tournament and check who is asking, and the running of a form."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from common import languages
from common.compiled_queries import first, prepared
from common.transactions import reading
from screens.htmx import HtmxHttpRequest
from tournaments import house
from tournaments.access import staff_links
from tournaments.access.roles import DIRECTOR, HELPER
from tournaments.models import Tournament
from tournaments.read_cache import with_cache

View = Callable[..., HttpResponse]
_Response = TypeVar("_Response", bound=HttpResponseBase)

WITHDRAWN = b"event: withdrawn\ndata: 1\n\n"


def find_tournament(code: str) -> Tournament:
    if tournament := with_code(code):
        return tournament
    raise Http404


def with_code(code: str) -> Tournament | None:
    return first(_with_code(code.upper()))


@prepared
def _with_code(code: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(code=code)


def withdrawn_stream() -> HttpResponse:
    """Tell a stream that its access has ended.

    EventSource cannot read a status code, so a 403 would look like being offline.
    """
    return HttpResponse(WITHDRAWN, content_type="text/event-stream")


def ask_to_sign_in(request: HtmxHttpRequest) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRefresh()  # The reloaded page redirects to the sign-in page.
    if _wants_a_stream(request):
        return withdrawn_stream()
    return redirect_to_login(request.get_full_path())


def _wants_a_stream(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "text/event-stream"


def _was_a_helper(request: HtmxHttpRequest, tournament: Tournament) -> bool:
    """Whether to say that a helper's link was withdrawn. Taps and streams just reload the page."""
    is_page = not request.htmx and not _wants_a_stream(request)
    return is_page and staff_links.has_been(request.session, HELPER, tournament.code)


def tournament_page(view: View) -> View:
    """Pass the view the tournament that the URL names. A GET runs in one read transaction."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        if request.method != "GET":
            return with_its_figures(request, find_tournament(code), **kwargs)
        with reading():
            return with_its_figures(request, with_cache(find_tournament(code)), **kwargs)

    def with_its_figures(
        request: HttpRequest, tournament: Tournament, **kwargs: Any
    ) -> HttpResponse:
        with languages.with_figures_of(tournament):
            return view(request, tournament, **kwargs)

    return never_cache(wrapper)


def house_page(view: Callable[..., _Response]) -> Callable[..., _Response]:
    """For a page that belongs to no tournament. It writes and reads figures in the house's way."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> _Response:
        with languages.with_figures_of(house.current()):
            return view(request, **kwargs)

    return never_cache(wrapper)


def translated(view: View) -> View:
    """Give a view's page the night's language. Put it below the guard that finds the tournament."""

    @wraps(view)
    def wrapper(
        request: HttpRequest, tournament: Tournament, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        with languages.in_language_of(tournament):
            return view(request, tournament, *args, **kwargs)

    return wrapper


def floor_role(request: HttpRequest, tournament: Tournament) -> str | None:
    if request.user.is_authenticated:
        return DIRECTOR
    return HELPER if staff_links.holds(request.session, tournament.helper_secret) else None


def _for_roles(*roles: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(
            request: HtmxHttpRequest, tournament: Tournament, **kwargs: Any
        ) -> HttpResponse:
            role = floor_role(request, tournament)
            if role is None and HELPER in roles and _was_a_helper(request, tournament):
                return render(request, "host/signing_in/withdrawn.html", status=403)
            if role is None:
                return ask_to_sign_in(request)
            if role not in roles:
                raise PermissionDenied
            return view(request, tournament, **kwargs)

        return tournament_page(guarded)

    return decorate


director_page = _for_roles(DIRECTOR)
floor_page = _for_roles(DIRECTOR, HELPER)
