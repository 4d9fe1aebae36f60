"""Store a club's logo, and give it back for a theme.

Pillow takes 4 MB, and most hosts have no logo. So `common.pictures` is imported when it is needed.
"""

import hashlib
from typing import IO

from common.transactions import writing
from tournaments.models import Logo


def store(upload: IO[bytes]) -> str:
    """Save the picture as a `Logo`, and return its primary key."""
    from common import pictures

    webp = pictures.shrink(upload)
    key = hashlib.sha256(webp).hexdigest()
    with writing():
        Logo.objects.get_or_create(digest=key, defaults={"webp": webp})
    return key


def visible(logo: Logo, *, is_on_light: bool) -> bytes:
    from common import pictures

    return pictures.visible(bytes(logo.webp), is_on_light=is_on_light)
