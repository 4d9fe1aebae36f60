"""How people prove who they are. Of a director's links and tokens, only digests are stored."""

import hashlib
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.urls import reverse

from tournaments.models import ApiToken, SignInLink, new_secret

DIRECTOR, HELPER, DEALER, PLAYER = "director", "helper", "dealer", "player"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def first_director() -> User:
    """The account of whoever starts the server. It has no password until they choose one."""
    return User.objects.get_or_create(
        username=DIRECTOR, defaults={"password": make_password(None)}
    )[0]


def issue_sign_in_link(user: User, *, expires: datetime, landing: str = "/") -> str:
    secret = new_secret()
    SignInLink.objects.create(user=user, digest=digest(secret), landing=landing, expires_at=expires)
    return reverse("sign-in-link", args=[secret])


def redeem_sign_in_link(secret: str, *, now: datetime) -> SignInLink | None:
    SignInLink.objects.filter(expires_at__lte=now).delete()
    link = SignInLink.objects.filter(digest=digest(secret), user__is_active=True).first()
    # Of two requests that found the link, only one deletes a row.
    return link if link and link.delete()[0] else None


def issue_api_token(user: User) -> str:
    secret = f"su_{new_secret()}"  # The prefix keeps a leading dash from reading as a flag.
    ApiToken.objects.create(user=user, digest=digest(secret))
    return secret


def api_user_id(authorization: str) -> int | None:
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.filter(digest=digest(secret.strip()), user__is_active=True)
    return tokens.values_list("user", flat=True).first() if scheme.lower() == "bearer" else None


def admit(session: SessionBase, secret: str) -> None:
    """Remember that this browser has followed a dealer's or a helper's link."""
    others = [known for known in session.get("links", []) if known != secret]
    session["links"] = [*others[-50:], secret]


def holds(session: SessionBase, secret: str) -> bool:
    return secret in session.get("links", [])
