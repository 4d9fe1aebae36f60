"""Compile the translations in locale/ when they are first needed.

The compiled files go in the data folder, since the program's own folder may be read-only.
"""

from functools import cache
from gettext import c2py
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


@cache
def for_scripts(locale: str) -> dict[str, object]:
    """Return the sentences that scripts use, and the plural form that each number takes.

    Plural rules repeat from 100 on, so `forms` has a digit for each number below 200.
    """
    with source(locale).open("rb") as po:
        catalog = read_po(po)
    sentences = {}
    for message in catalog:
        english = message.id if isinstance(message.id, str) else message.id[0]
        texts = [message.string] if isinstance(message.string, str) else message.string or [""]
        is_in_a_script = any(path.endswith(".js") for path, _ in message.locations)
        if is_in_a_script and all(texts) and not message.fuzzy:
            key = f"{message.context}\x04{english}" if message.context else english
            sentences[key] = message.string
    form = c2py(catalog.plural_expr)
    return {"sentences": sentences, "forms": "".join(str(form(n)) for n in range(200))}
