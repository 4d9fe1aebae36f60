"""Views for signing in and out, setting a password, adding a device and inviting directors."""

from datetime import timedelta
from functools import partial
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from common import command_line, rate_limits, tokens, transactions
from common.tokens import new_secret
from poker.refusal import Refusal
from screens.guards import house_page
from screens.host.forms.signing_in import InvitationForm, PasswordForm, SignInForm
from screens.links import shareable
from tournaments.access import (
    directors,
    invitations,
    login_attempts,
    roles,
    sign_in_links,
    staff_links,
)
from tournaments.models import Tournament

_DEVICE_LINK_MINUTES = 10
_DEVICE_COOKIE = "shuffleup_device"


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if form.is_valid():
        name, typed = form.username, form.cleaned_data["password"]
        check = partial(auth.authenticate, username=name, password=typed)
        try:
            user = login_attempts.attempt(check, _limits(request, name))
        except login_attempts.TooMany as refusal:
            form.add_error("password", str(refusal))
            return _sign_in_page(request, form, status=429)
        if user:
            auth.login(request, user)
            onward = request.GET.get("next", "")
            local = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return _with_device_cookie(redirect(onward if local else "home"), user.get_username())
        if "name" in form.fields:
            form.add_error("password", "That is not their password.")
        else:
            form.add_error("password", "That is not the director's password.")
    return _sign_in_page(request, form)


def _sign_in_page(
    request: HttpRequest, form: SignInForm, *, spent: bool = False, status: int = 200
) -> HttpResponse:
    command = command_line.for_a_visitor(request, "link")
    context = {"form": form, "spent": spent, "link_command": command}
    return render(request, "host/signing_in/sign_in.html", context, status=status)


def _limits(request: HttpRequest, name: str) -> login_attempts.Limits:
    device = request.get_signed_cookie(_DEVICE_COOKIE, "") or ""
    if name and device.partition(" ")[0] == tokens.digest(name):
        return login_attempts.for_a_known_device(device)
    return login_attempts.for_anyone(rate_limits.address(request), name)


def _with_device_cookie(response: HttpResponse, name: str) -> HttpResponse:
    response.set_signed_cookie(
        _DEVICE_COOKIE,
        f"{tokens.digest(name)} {new_secret()}",
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
@require_http_methods(["GET", "POST"])
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Sign in by a link. One made on a page needs a POST, since chat apps fetch link previews."""
    now = timezone.now()
    link = sign_in_links.find_sign_in_link(secret, now=now)
    if link and link.invited_by and request.method == "GET":
        return render(request, "host/signing_in/link.html", {"link": link, "key": new_secret()})
    with transactions.writing():
        link = sign_in_links.redeem_sign_in_link(
            secret, now=now, page_key=request.POST.get("key", "")
        )
    if link:
        # Avoid signing in again, which changes the CSRF token of forms in open tabs. A colleague's
        # link has just ended the user's sessions, so then it is necessary.
        if link.is_from_a_colleague or request.user != link.user:
            auth.login(request, link.user)
        return _with_device_cookie(redirect(link.landing), link.user.username)
    if request.user.is_authenticated:
        return redirect("home")
    return _sign_in_page(request, SignInForm(), spent=True, status=403)


@never_cache
def follow_helper_link(request: HttpRequest, secret: str) -> HttpResponse:
    tournament = Tournament.objects.filter(helper_secret=secret).first()
    if tournament is None:
        return render(request, "host/signing_in/withdrawn.html", {"is_unknown": True}, status=403)
    staff_links.admit(request.session, secret, roles.HELPER, tournament.code)
    return redirect("console", tournament.code)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@never_cache
@login_required
def add_device(request: HttpRequest) -> HttpResponse:
    return render(request, "host/signing_in/add_device.html", device_link(request, reverse("home")))


def device_link(request: HttpRequest, landing: str) -> dict[str, object]:
    user = cast(User, request.user)
    expires = timezone.now() + timedelta(minutes=_DEVICE_LINK_MINUTES)
    with transactions.writing():
        path = sign_in_links.issue_sign_in_link(
            user, expires=expires, landing=landing, invited_by=user
        )
    return {"link": shareable(request, path), "minutes": _DEVICE_LINK_MINUTES}


@never_cache
@login_required
def password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(cast(User, request.user), request.POST or None)
    if saved := form.is_valid():
        auth.update_session_auth_hash(request, form.save())
    return render(request, "host/signing_in/password.html", {"form": form, "saved": saved})


@house_page
@login_required
def director_list(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if "name" in request.POST else None)
    context: dict[str, object] = {"form": form, "days": invitations.DAYS}
    host, page, status = cast(User, request.user), request.POST.get("page", ""), 200
    try:
        if (gone := request.POST.get("remove", "")).isdecimal():
            with transactions.writing():
                invitations.remove(get_object_or_404(User, pk=gone[:18]), page=page)
            return redirect("directors")
        if form.is_valid():
            name, now = form.cleaned_data["name"], timezone.now()
            with transactions.writing():
                guest, path = invitations.invite(name, host=host, page=page, now=now)
            context |= {"guest": guest, "link": shareable(request, path), "form": InvitationForm()}
    except Refusal as refusal:
        context["refusal"], status = refusal, 422
    with transactions.reading():
        context |= {"directors": directors.directors(), "admissions": sign_in_links.admissions()}
        context["page"] = invitations.page_state()
        return render(request, "host/signing_in/directors.html", context, status=status)
