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
    """`invited_by` is whoever made it on a page. One that the server prints has nobody."""
    secret = secret or new_secret()
    SignInLink.objects.create(
        user=user, digest=digest(secret), landing=landing, expires_at=expires, invited_by=invited_by
    )
    return reverse("sign-in-link", args=[secret])


def find_sign_in_link(secret: str, *, now: datetime) -> SignInLink | None:
    usable = SignInLink.objects.filter(user__is_active=True, expires_at__gt=now)
    return usable.filter(digest=digest(secret)).first()


def redeem_sign_in_link(secret: str, *, now: datetime, page_key: str = "") -> SignInLink | None:
    """Call inside `transactions.writing`.

    The colleague who made a link could follow it themselves. So that they cannot do it unnoticed,
    it shuts out whoever had the account, and is recorded.

    After a double tap a browser drops the first answer and its cookie. So the one page that spent
    the link, which `page_key` names, may sign in with it again for a minute.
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
    """All of them, so that none can be pushed out of sight by making more."""
    return Admission.objects.select_related("user", "invited_by")
