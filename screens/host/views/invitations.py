"""A night's invitation: its page, its calendar file, and mailing it."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from players.guests import guest_list
from records import invitation, invitation_mail
from screens.downloads import download
from screens.guards import director_page, floor_page
from tournaments.models import Tournament


@floor_page
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context: dict[str, object] = {
        "tournament": tournament,
        "text": invitation.as_text(tournament, _link(tournament)),
        "is_public": settings.IS_PUBLIC,
    }
    if settings.SENDS_MAIL and request.user.is_authenticated and not tournament.finished_at:
        context["mail"] = {
            "to_send": invitation_mail.unmailed(tournament).count(),
            "sent": guest_list.of(tournament).filter(is_mailed=True).count(),
            "no_address": invitation_mail.to_invite(tournament).filter(player__email="").count(),
        }
    return render(request, "host/invitation.html", context)


@floor_page
def calendar_file(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    content = invitation.as_calendar(tournament, _link(tournament), timezone.now())
    return download(content, "text/calendar; charset=utf-8", f"{tournament.name}.ics")


@require_POST
@director_page
def mail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not settings.SENDS_MAIL:
        raise Http404
    return redirect("job", invitation_mail.queue(tournament, _link(tournament)).pk)


def _link(tournament: Tournament) -> str:
    """Return the players' page, if guests can reply there from their own homes."""
    if not (settings.IS_PUBLIC and tournament.guests_may_reply):
        return ""
    return f"{settings.PUBLIC_URL}{reverse('players', args=[tournament.code])}"
