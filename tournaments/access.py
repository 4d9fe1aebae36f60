"""How people prove who they are. Of a director's links and tokens, only digests are stored."""

import hashlib
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet
from django.urls import reverse

from poker.refusal import Refusal
from tournaments.models import Admission, ApiToken, SignInLink, new_secret

DIRECTOR, HELPER, DEALER, PLAYER = "director", "helper", "dealer", "player"
SERVER = "server"  # in the journal, for what nobody asked for
_REPEATS_FOR = timedelta(minutes=1)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def directors() -> QuerySet[User]:
    return User.objects.filter(is_active=True).order_by("pk")


def first_director() -> User:
    """The account of whoever starts the server. It has no password until they choose one."""
    unset = {"password": make_password(None)}
    return directors().first() or User.objects.get_or_create(username=DIRECTOR, defaults=unset)[0]


def named(name: str, among: QuerySet[User]) -> User | None:
    """Django normalises the names that it stores, and SQLite folds the case of ASCII only."""
    wanted = User.normalize_username(name).casefold()
    return next((user for user in among if user.username.casefold() == wanted), None)


def invite(name: str) -> User:
    """Or invite again, for one who is locked out or was removed. Their earlier links end."""
    user = named(name, User.objects.all())
    SignInLink.objects.filter(user=user).delete()
    if user and not user.is_active:
        user.is_active = True
        user.save()
    return user or User.objects.create_user(name)


def remove(user: User) -> None:
    """The account stays for the log's sake."""
    if not directors().select_for_update().exclude(pk=user.pk).exists():
        raise Refusal("There has to be one director. Invite another first.")
    user.is_active = False
    _end_every_way_in(user)


def _end_every_way_in(user: User) -> None:
    """A new unusable password ends the sessions for good."""
    user.set_unusable_password()
    user.save()
    ApiToken.objects.filter(user=user).delete()
    # Whoever had the account may have kept a link that they made for another.
    SignInLink.objects.filter(Q(user=user) | Q(invited_by=user)).delete()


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
        _end_every_way_in(link.user)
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


def issue_api_token(user: User) -> str:
    secret = f"su_{new_secret()}"  # The prefix keeps a leading dash from reading as a flag.
    ApiToken.objects.create(user=user, digest=digest(secret))
    return secret


def api_user_id(authorization: str) -> int | None:
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.filter(digest=digest(secret.strip()), user__is_active=True)
    return tokens.values_list("user", flat=True).first() if scheme.lower() == "bearer" else None


def admit(session: SessionBase, secret: str, *post: str | int) -> None:
    """Remember that this browser has followed a dealer's or a helper's link.

    `post` is the role and where it is held, so that they can be told if the link is withdrawn.
    """
    _remember(session, "links", digest(secret))
    _remember(session, "posts", list(post))


def has_been(session: SessionBase, *post: str | int) -> bool:
    """This grants nothing. Only `holds` does."""
    return list(post) in session.get("posts", [])


def _remember(session: SessionBase, name: str, item: object) -> None:
    others = [known for known in session.get(name, []) if known != item]
    session[name] = [*others[-50:], item]


def holds(session: SessionBase, secret: str) -> bool:
    return digest(secret) in session.get("links", [])
