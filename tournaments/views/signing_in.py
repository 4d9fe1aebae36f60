"""Signing in and out, the password, and bringing in another device."""

from datetime import timedelta
from typing import cast

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from tournaments import access
from tournaments.forms import SignInForm
from tournaments.models import Tournament
from tournaments.pages import shareable

_DEVICE_LINK_MINUTES = 10


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if form.is_valid():
        auth.login(request, form.user)
        onward = request.GET.get("next", "")
        local = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if local else "/")
    return render(request, "access/sign_in.html", {"form": form})


@never_cache
@require_GET
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    if link := access.redeem_sign_in_link(secret, now=timezone.now()):
        if request.user != link.user:  # Signing in again would void the forms in open tabs.
            auth.login(request, link.user)
        return redirect(link.landing)
    if request.user.is_authenticated:
        return redirect("/")
    return render(request, "access/sign_in.html", {"form": SignInForm(), "spent": True}, status=403)


@never_cache
def follow_helper_link(request: HttpRequest, secret: str) -> HttpResponse:
    tournament = Tournament.objects.filter(helper_secret=secret).first()
    if tournament is None:
        raise PermissionDenied
    access.admit(request.session, secret)
    return redirect("console", tournament.code)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@never_cache
@login_required
def add_device(request: HttpRequest) -> HttpResponse:
    expires = timezone.now() + timedelta(minutes=_DEVICE_LINK_MINUTES)
    path = access.issue_sign_in_link(cast(User, request.user), expires=expires)
    context = {"link": shareable(request, path), "minutes": _DEVICE_LINK_MINUTES}
    return render(request, "access/add_device.html", context)


@never_cache
@login_required
def password(request: HttpRequest) -> HttpResponse:
    form = SetPasswordForm(cast(User, request.user), request.POST or None)
    form.fields["new_password1"].help_text = "Eight characters or more."
    form.fields["new_password2"].help_text = ""
    if saved := form.is_valid():
        auth.update_session_auth_hash(request, form.save())
    return render(request, "access/password.html", {"form": form, "saved": saved})
