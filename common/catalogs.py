"""Compile the translations in locale/ when they are first needed.

The compiled files go in the data folder, since the program's own folder may be read-only.
"""

from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings


def source(locale: str) -> Path:
    return Path(settings.TRANSLATIONS, locale, "LC_MESSAGES", "django.po")


@cache
def compile_once(locale: str) -> None:
    """Call this before Django first loads the language, because it never looks again."""
    compiled = Path(settings.LOCALE_PATHS[0], locale, "LC_MESSAGES", "django.mo")
    compiled.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be reading the file, so it is replaced whole.
    with (
        source(locale).open("rb") as po,
        NamedTemporaryFile(dir=compiled.parent, delete=False) as mo,
    ):
        write_mo(mo, read_po(po))
    Path(mo.name).replace(compiled)
