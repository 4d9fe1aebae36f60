"""Tokens for the JSON commands. Only their digests are stored."""

from django.contrib.auth.models import User

from common.tokens import digest, new_secret
from tournaments.models import ApiToken


def issue_api_token(user: User) -> str:
    secret = f"su_{new_secret()}"  # The prefix stops a leading dash from looking like a flag.
    ApiToken.objects.create(user=user, digest=digest(secret))
    return secret


def api_user_id(authorization: str) -> int | None:
    scheme, _, secret = authorization.partition(" ")
    tokens = ApiToken.objects.filter(digest=digest(secret.strip()), user__is_active=True)
    return tokens.values_list("user", flat=True).first() if scheme.lower() == "bearer" else None
