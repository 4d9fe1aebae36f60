"""Invite and remove directors from a page that may be out of date, or be sent twice."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import salted_hmac

from common.tokens import new_secret
from poker.refusal import Refusal
from tournaments.access import directors, sign_in_links
from tournaments.models import SignInLink

DAYS = 7


def page_state() -> str:
    """The value of the page's hidden field: a random key, and a checksum of each account."""
    return " ".join([new_secret(), *map(_checksum, User.objects.order_by("pk"))])


def invite(name: str, *, host: User, page: str, now: datetime) -> tuple[User, str]:
    """Return the invited user and the path of their link. Call inside `transactions.writing`.

    The same page gives the same link, so reloading it does not withdraw one that has been sent.
    """
    known = directors.named(name, User.objects.select_for_update().order_by("pk"))
    secret = _keyed(host.pk, page, name)[:32] if page else new_secret()
    if made := sign_in_links.find_sign_in_link(secret, now=now):
        return made.user, reverse("sign-in-link", args=[secret])
    if known:
        _require_as_shown(known, page, "To make them a new link, invite them again.")
    guest, expires = directors.invite(name), now + timedelta(days=DAYS)
    return guest, sign_in_links.issue_sign_in_link(
        guest, expires=expires, landing=reverse("password"), invited_by=host, secret=secret
    )


def remove(user: User, *, page: str) -> None:
    """Remove a director, unless the page is out of date. Call inside `transactions.writing`."""
    if user.is_active:
        _require_as_shown(user, page, "To remove them anyway, choose Remove again.")
        directors.remove(user)


def _require_as_shown(user: User, page: str, advice: str) -> None:
    if not page or _checksum(user) in page.split():
        return
    if user.is_active:
        raise Refusal(
            f"Nothing was changed: {user.username} has been invited or has signed in since that "
            f"page was opened. {advice}"
        )
    raise Refusal(
        f"Nothing was changed: {user.username} has been removed since that page was opened. "
        f"{advice}"
    )


def _checksum(user: User) -> str:
    invited = SignInLink.objects.filter(user=user, invited_by__isnull=False)
    pending = sorted(invited.exclude(invited_by=F("user")).values_list("digest", flat=True))
    return _keyed(user.pk, user.is_active, user.password, user.last_login, pending)[:16]


def _keyed(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
