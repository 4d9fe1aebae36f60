"""Shrink an uploaded logo to a small picture that any TV can draw, and keep it visible."""

import io
import math
from typing import IO

from PIL import ExifTags, Image, ImageDraw, ImageOps

from poker.figures import figure
from poker.refusal import Refusal

_SIZE = (480, 240)
_MOST_PIXELS = 50_000_000
_LONGEST_SIDE = 20_000
_MOST_BYTES = 10_000_000  # for formats that Pillow may read into memory whole
_MOST_MEMORY = 77_000_000
# How much memory Pillow uses to decode each format.
_BYTES_A_PIXEL = {"PNG": 4, "JPEG": 4, "GIF": 4, "WEBP": 18, "BMP": 4}
_STRIP_PIXELS = 500_000
_DARK, _PALE = slice(0, 64), slice(200, 256)  # the shades of grey that each kind of ground hides
_MOST_HIDDEN = 0.2  # of a logo's ink
_LEAST_CLEAR = 0.05  # of its area. With less, it brings a background of its own.


def shrink(upload: IO[bytes]) -> bytes:
    """Return a small WebP. A picture that would take too much memory to decode is refused."""
    _require_a_small_file(upload)
    small = io.BytesIO()
    try:
        with Image.open(upload, formats=list(_BYTES_A_PIXEL)) as picture:
            _require_few_pixels(picture)
            upright = ImageOps.exif_transpose(_reduced(picture))
        upright.thumbnail(_SIZE)
        upright.save(small, "WEBP", quality=75)
    except Image.DecompressionBombError:
        raise _too_large("That picture has more than 50 million pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That is not a whole PNG, JPEG, GIF or WebP picture.") from None
    return small.getvalue()


def visible(webp: bytes, *, is_on_light: bool) -> bytes:
    """Put a transparent logo on a plate, if it would otherwise vanish into the ground."""
    picture = Image.open(io.BytesIO(webp)).convert("RGBA")
    ink = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    shades = picture.convert("L").histogram(ink)
    dark, pale, inked = sum(shades[_DARK]), sum(shades[_PALE]), sum(shades)
    hidden, hidden_by_a_plate = (pale, dark) if is_on_light else (dark, pale)
    is_solid = inked > (1 - _LEAST_CLEAR) * picture.width * picture.height
    if is_solid or hidden <= max(_MOST_HIDDEN * inked, hidden_by_a_plate):
        return webp
    margin = max(min(picture.size) // 10, 1)
    plate = Image.new("RGBA", (picture.width + 2 * margin, picture.height + 2 * margin))
    box = (0, 0, plate.width - 1, plate.height - 1)
    ImageDraw.Draw(plate).rounded_rectangle(box, margin, "#101814" if is_on_light else "#fff")
    plate.alpha_composite(picture, (margin, margin))
    result = io.BytesIO()
    plate.save(result, "WEBP", quality=90)
    return result.getvalue()


def _require_a_small_file(upload: IO[bytes]) -> None:
    upload.seek(0)
    is_read_in_pieces = upload.read(2) in (b"\xff\xd8", b"BM")
    if upload.seek(0, io.SEEK_END) > _MOST_BYTES and not is_read_in_pieces:
        raise _too_large(f"That picture is a file of more than {_MOST_BYTES // 10**6} MB.")
    upload.seek(0)


def _require_few_pixels(picture: Image.Image) -> None:
    """This also sets a JPEG to be decoded at a fraction of its size."""
    width, height = picture.size
    if width * height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    picture.draft(None, (max(_SIZE), max(_SIZE)))
    memory = picture.width * picture.height * _BYTES_A_PIXEL.get(picture.format or "", 4)
    if picture.info.get("progressive"):  # It is all held in memory, however small the result.
        memory += width * height * 2 * len(picture.getbands())
    if picture.format == "PNG" and getattr(picture, "is_animated", False):
        memory *= 3
    if memory > _MOST_MEMORY or max(width, height) > _LONGEST_SIDE:
        raise _too_large(
            f"That picture is too large, at {figure(width)} by {figure(height)} pixels."
        )


def _reduced(picture: Image.Image) -> Image.Image:
    """Scale it down a strip at a time, since converting the whole picture would copy it."""
    width, height = picture.size
    factor = max(1, max(width, height) // (2 * max(_SIZE)))
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    reduced = Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        strip = picture.crop((0, top, width, min(top + rows, height))).convert("RGBA")
        reduced.paste(strip.reduce(factor), (0, top // factor))
    turn = ExifTags.Base.Orientation
    reduced.getexif()[turn] = picture.getexif().get(turn, 1)
    return reduced


def _too_large(cause: str) -> Refusal:
    return Refusal(f"{cause} Use a smaller one: the TV shows it at {_SIZE[0]} by {_SIZE[1]}.")
