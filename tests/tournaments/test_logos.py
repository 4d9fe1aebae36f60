"""A logo is shrunk in little memory, or refused."""

import io
import sys

import pytest
from PIL import ExifTags, Image

from common import pictures
from poker.refusal import Refusal
from tests.servers import run
from tournaments import logos

MEASURE = """
import re, sys, django
django.setup()
from poker.refusal import Refusal
from common import pictures

def peak():
    return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) * 1024

before = peak()
try:
    outcome = "shrunk" if pictures.shrink(open(sys.argv[1], "rb")) else ""
except Refusal:
    outcome = "refused"
print(outcome, peak() - before)
"""


def shrunk(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return Image.open(io.BytesIO(pictures.shrink(file))).convert("RGBA")


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
@pytest.mark.parametrize(
    ("name", "mode", "side", "options", "outcome"),
    [
        ("photo.jpg", "RGB", 7000, {}, "shrunk"),
        ("progressive.jpg", "L", 7000, {"progressive": True}, "refused"),
        ("huge.png", "1", 7000, {}, "refused"),
        ("large.png", "RGBA", 4300, {"compress_level": 1}, "shrunk"),
        ("large.webp", "RGBA", 2000, {"method": 0}, "shrunk"),
    ],
)
def test_it_takes_under_100_mb(tmp_path, name, mode, side, options, outcome):
    Image.new(mode, (side, side)).save(tmp_path / name, **options)
    variables = {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    done = run("-c", MEASURE, tmp_path / name, program=[sys.executable], **variables)
    assert done.stdout.startswith(outcome), done.stderr
    assert int(done.stdout.split()[1]) < 100_000_000


def test_a_refusal_names_the_size():
    with pytest.raises(Refusal, match=r"too large, at 30,000 by 2 pixels\. Use a smaller one"):
        shrunk(Image.new("L", (30_000, 2)))


def test_its_strips_join_up_and_keep_their_transparency():
    picture = Image.new("P", (3001, 1501))
    picture.putpalette([0, 0, 0, 255, 0, 0])
    picture.paste(1, (0, 0, 1500, 1501))
    logo = shrunk(picture, transparency=0)
    assert logo.size == (480, 240)
    opacity = logo.getchannel("A")
    assert {(opacity.getpixel((100, y)), opacity.getpixel((400, y))) for y in range(240)} == {
        (255, 0)
    }


def test_a_photo_taken_sideways_is_turned_upright():
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    assert shrunk(Image.new("RGB", (1000, 4000)), "JPEG", exif=exif).size == (480, 120)


@pytest.mark.parametrize(
    ("ink", "around", "theme", "behind"),
    [
        ("#111", "#0000", "black", "light"),
        ("#111", "#0000", "light", "clear"),
        ("#fff", "#0000", "light", "dark"),
        ("#fff", "#0000", "felt", "clear"),
        ("#e90", "#0000", "plum", "clear"),
        ("#111", "#111", "felt", "dark"),
    ],
)
def test_a_logo_that_would_vanish_gets_a_plate(db, client, ink, around, theme, behind):
    logo, upload = Image.new("RGBA", (200, 100), around), io.BytesIO()
    logo.paste(ink, (80, 30, 120, 70))
    logo.save(upload, "PNG")
    served = client.get(f"/logo/{logos.store(upload)}.webp", {"theme": theme})
    shade, alpha = Image.open(io.BytesIO(served.content)).convert("LA").getpixel((30, 50))
    assert ("clear" if not alpha else "light" if shade > 127 else "dark") == behind
