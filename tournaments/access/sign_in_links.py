"""One-time links that sign a director in. Only their digests are stored."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse

from common.tokens import digest, new_secret
from tournaments.access.directors import revoke_all_access
from tournaments.models import Admission, SignInLink

_REPEATS_FOR = timedelta(minutes=1)


def issue_sign_in_link(
    user: User,
    *,
    expires: datetime,
    landing: str = "/",
    invited_by: User | None = None,
    secret: str = "",
) -> str:
    """Create a link and return its path. `invited_by` is None if the server printed the link."""
    secret = secret or new_secret()
    SignInLink.objects.create(
        user=user, digest=digest(secret), landing=landing, expires_at=expires, invited_by=invited_by
    )
    return reverse("sign-in-link", args=[secret])


def find_sign_in_link(secret: str, *, now: datetime) -> SignInLink | None:
    usable = SignInLink.objects.filter(user__is_active=True, expires_at__gt=now)
    return usable.filter(digest=digest(secret)).first()


def redeem_sign_in_link(secret: str, *, now: datetime, page_key: str = "") -> SignInLink | None:
    """Use the link up, and return it if it was valid. Call inside `transactions.writing`.

    A director who makes a link for a colleague could follow it themselves. So that this would be
    noticed, such a link signs the colleague out everywhere, and its use is recorded.

    After a double tap, a browser drops the first response and its cookie. So the page that used
    the link, which `page_key` identifies, may use it again for a minute.
    """
    SignInLink.objects.filter(expires_at__lte=now).delete()
    link, again = find_sign_in_link(secret, now=now), f"{secret} {page_key}"
    # Of two requests that found the link, only one deletes a row.
    if link is None or not link.delete()[0]:
        return find_sign_in_link(again, now=now)
    if link.invited_by and link.is_from_a_colleague:
        revoke_all_access(link.user)
        Admission.objects.create(
            user=link.user, invited_by=link.invited_by, is_first=not link.user.last_login, at=now
        )
    if page_key:
        SignInLink.objects.create(
            user=link.user,
            digest=digest(again),
            landing=link.landing,
            expires_at=now + _REPEATS_FOR,
        )
    return link


def admissions() -> QuerySet[Admission]:
    """Every use of an invitation. There is no limit, so nobody can hide one by adding more."""
    return Admission.objects.select_related("user", "invited_by")
