"""The page that lists the API tokens, makes one and revokes one."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common import transactions
from screens.guards import house_page
from tournaments.access import api_tokens


@house_page
@login_required
def page(request: HttpRequest) -> HttpResponse:
    secret = ""
    if (revoked := request.POST.get("revoke", "")).isdecimal():
        with transactions.writing():
            api_tokens.revoke(int(revoked[:18]))
        messages.success(request, "That token no longer works")
        return redirect("api-tokens")
    if "make" in request.POST:
        with transactions.writing():
            if request.POST["make"] == _newest():
                secret = api_tokens.issue_api_token(cast(User, request.user))
        if not secret:  # The page was reloaded, or sent twice.
            messages.info(request, "The list has changed since that page, so no token was made")
            return redirect("api-tokens")
    context = {"tokens": api_tokens.in_force(), "secret": secret, "newest": _newest()}
    return render(request, "host/signing_in/api_tokens.html", context)


def _newest() -> str:
    return str(api_tokens.in_force().values_list("pk", flat=True).first() or "")
