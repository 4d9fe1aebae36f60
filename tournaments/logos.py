"""From an uploaded picture to a small one that any TV can draw."""

import hashlib
import io
from typing import IO

from PIL import Image, ImageOps

from poker.refusal import Refusal
from tournaments.models import Logo
from tournaments.transactions import writing

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_PIXELS = 50_000_000
_SIZE = (480, 240)


def store(upload: IO[bytes]) -> str:
    """Gives the logo's key."""
    small = io.BytesIO()
    try:
        with Image.open(upload, formats=_FORMATS) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            picture.draft(None, _SIZE)
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
        upright.thumbnail(_SIZE)
        upright.save(small, "WEBP", quality=75)
    except Image.DecompressionBombError:
        raise Refusal("That picture has more than 50 million pixels. Use a smaller one.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a whole PNG, JPEG, GIF or WebP picture.") from None
    key = hashlib.sha256(small.getvalue()).hexdigest()
    with writing():
        Logo.objects.get_or_create(digest=key, defaults={"webp": small.getvalue()})
    return key
