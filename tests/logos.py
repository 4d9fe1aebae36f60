"""A logo for tests that need one to exist."""

import io

from PIL import Image

from tournaments import logos


def picture():
    upload = io.BytesIO()
    Image.new("RGB", (8, 8), "orange").save(upload, "PNG")
    return upload


def small_logo():
    return logos.store(picture())
