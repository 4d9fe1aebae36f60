"""Random secrets, and the digests under which they are stored."""

import hashlib
import secrets


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(18)
