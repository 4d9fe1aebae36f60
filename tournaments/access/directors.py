"""Directors' accounts: finding, inviting and removing them."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from poker.refusal import Refusal
from tournaments.access.roles import DIRECTOR
from tournaments.models import ApiToken, SignInLink


def directors() -> QuerySet[User]:
    return User.objects.filter(is_active=True).order_by("pk")


def first_director() -> User:
    """The account of whoever starts the server. It has no password until they choose one."""
    unset = {"password": make_password(None)}
    return directors().first() or User.objects.get_or_create(username=DIRECTOR, defaults=unset)[0]


def named(name: str, among: QuerySet[User]) -> User | None:
    """Find a user by name, ignoring case. It is done in Python, as SQLite folds only ASCII."""
    wanted = User.normalize_username(name).casefold()  # Django stores names normalised.
    return next((user for user in among if user.username.casefold() == wanted), None)


def invite(name: str) -> User:
    """Create the account, or reactivate a removed one. Its earlier sign-in links stop working."""
    user = named(name, User.objects.all())
    SignInLink.objects.filter(user=user).delete()
    if user and not user.is_active:
        user.is_active = True
        user.save()
    return user or User.objects.create_user(name)


def remove(user: User) -> None:
    """Deactivate the account. It is not deleted, because the log refers to it."""
    if not directors().select_for_update().exclude(pk=user.pk).exists():
        raise Refusal("There has to be one director. Invite another first.")
    user.is_active = False
    revoke_all_access(user)


def revoke_all_access(user: User) -> None:
    """Delete the user's tokens and links, and end their sessions by changing the password hash."""
    user.set_unusable_password()
    user.save()
    ApiToken.objects.filter(user=user).delete()
    # Whoever had the account may have kept a link that they made for somebody else.
    SignInLink.objects.filter(Q(user=user) | Q(invited_by=user)).delete()
