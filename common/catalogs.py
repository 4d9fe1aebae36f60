"""Read the translations in locale/, and compile each language when it is first needed.

They are compiled in memory. A file could be stale, on a full disk, or open in another process.
"""

import io
import threading
from functools import cache
from gettext import GNUTranslations, c2py
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_language, trans_real

# Without it, two threads could each get a catalogue from Django, and one use the other's too soon.
_loading = threading.Lock()


def source(locale: str) -> Path:
    return Path(settings.TRANSLATIONS, locale, "LC_MESSAGES", "django.po")


def read(locale: str) -> Catalog:
    with source(locale).open("rb") as po:
        return read_po(po, locale)


def load(locale: str) -> None:
    """Add our sentences to Django's own for this language."""
    with _loading:
        _add_ours(trans_real.translation(to_language(locale)), locale)


@cache
def _add_ours(translation: trans_real.DjangoTranslation, locale: str) -> None:
    compiled = io.BytesIO()
    write_mo(compiled, read(locale))
    compiled.seek(0)
    translation.merge(GNUTranslations(compiled))


@cache
def for_scripts(locale: str) -> dict[str, object]:
    """Return the sentences that scripts use, and the plural form that each number takes.

    Plural rules repeat from 100 on, so `forms` has a digit for each number below 200.
    """
    catalog = read(locale)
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
