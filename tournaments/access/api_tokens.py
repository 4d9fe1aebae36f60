"""Tokens for the JSON commands. Only their digests are stored."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from common.compiled_queries import first, prepared
from common.tokens import digest, new_secret
from tournaments.models import ApiToken


def issue_api_token(user: User) -> str:
    secret = f"su_{new_secret()}"  # The prefix stops a leading dash from looking like a flag.
    ApiToken.objects.create(user=user, digest=digest(secret))
    return secret


def api_user_id(authorization: str) -> int | None:
    scheme, _, secret = authorization.partition(" ")
    owner = first(_owner(digest(secret.strip())))
    return owner[0] if owner and scheme.lower() == "bearer" else None


@prepared
def _owner(digested: str) -> QuerySet[ApiToken, tuple[int]]:
    return ApiToken.objects.filter(digest=digested, user__is_active=True).values_list("user")


def in_force() -> QuerySet[ApiToken]:
    return ApiToken.objects.select_related("user").order_by("-pk")


def revoke(token: int) -> None:
    ApiToken.objects.filter(pk=token).delete()
