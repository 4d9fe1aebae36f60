"""Find the sentences that are marked for translation, and bring the .po files up to date.

Run `python -m tests.languages.extraction` after you add or change one.
"""

import io
import os
from itertools import chain
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from common import catalogs, languages
from poker.event.conduct import HOUSE_RULES

ROOT = Path(__file__).parents[2]
PACKAGES = (
    "shuffleup",
    "screens",
    "records",
    "floor",
    "tables",
    "players",
    "tournaments",
    "common",
    "poker",
)
LOCALES = [language.locale for key, language in languages.LANGUAGES.items() if key != "en"]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_noop": ((1, "c"), 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}


def sources():
    """Yield each file that may hold a marked sentence, with its text as Python or JavaScript."""
    for path in sorted(path for name in PACKAGES for path in (ROOT / name).rglob("*.py")):
        if "gettext" in (text := path.read_text("utf-8")):
            yield path, text
    for path in sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file()):
        if "translate" in (text := path.read_text("utf-8")) or "_(" in text:
            yield path, "\n".join(map(str.strip, templatize(text, str(path)).splitlines()))
    for path in sorted((ROOT / "static" / "js").rglob("*.js")):
        if "gettext(" in (text := path.read_text("utf-8")) and path.name != "words.js":
            yield path, text


def marked():
    found = Catalog()
    for path, text in sources():
        file = io.BytesIO(text.encode())
        syntax = "javascript" if path.suffix == ".js" else "python"
        for _, message, comments, context in extract(syntax, file, KEYWORDS, ["Translators:"]):
            place = (path.relative_to(ROOT).as_posix(), None)
            found.add(message, locations=[place], auto_comments=comments, context=context)
    for text in chain.from_iterable(HOUSE_RULES):  # `poker` has no gettext to mark them with.
        found.add(text, locations=[("poker/event/conduct.py", None)], context="rule")
    return found


read = catalogs.read


def write(catalog):
    with catalogs.source(catalog.locale_identifier).open("wb") as file:
        write_po(file, catalog, width=100, sort_by_file=True, ignore_obsolete=True)


def update():
    found = marked()
    for locale in LOCALES:
        catalogs.source(locale).parent.mkdir(parents=True, exist_ok=True)
        catalog = read(locale) if catalogs.source(locale).exists() else Catalog(locale, fuzzy=False)
        catalog.update(found, no_fuzzy_matching=True, update_creation_date=False)
        write(catalog)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    update()
