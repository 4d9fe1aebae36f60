"""Every marked sentence has a sound translation in every language, and the .po files no others."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.messages import Catalog
from django.utils.translation import gettext, trans_real

from common import languages
from tests.languages import extraction
from tests.languages.pseudo import MARKUP


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def key(message):
    return message.context, *forms(message.id)


def faults(catalog, marked):
    """Return each fault with its English sentence. `python -m tests.languages.extraction` helps."""
    wanted = {key(message): message for message in marked if message.id}
    held = {key(message): message for message in catalog if message.id}
    found = [("missing", name[1]) for name in wanted.keys() - held.keys()]
    found += [("obsolete", name[1]) for name in held.keys() - wanted.keys()]
    for name in held.keys() & wanted.keys():
        found += [(fault, name[1]) for fault in _faults(held[name], wanted[name], catalog)]
    return sorted(found)


def _faults(message, marked, catalog):
    english, translations = forms(message.id), forms(message.string)
    if not all(translations) or (message.pluralizable and len(translations) != catalog.num_plurals):
        yield "missing"
        return
    if message.fuzzy:
        yield "fuzzy"
    # Only the first form may follow the English singular, which can leave its number out.
    allowed = [sorted(MARKUP.findall(text)) for text in english]
    if any(
        sorted(MARKUP.findall(text)) not in (allowed if number == 0 else allowed[-1:])
        for number, text in enumerate(translations)
    ):
        yield "placeholders"
    if _is_for_scripts(message) != _is_for_scripts(marked):
        yield "out of date"  # Its list of files decides whether scripts are sent it.


def _is_for_scripts(message):
    return any(path.endswith(".js") for path, _ in message.locations)


@pytest.fixture(scope="module")
def marked():
    return extraction.marked()


@pytest.mark.parametrize("locale", extraction.LOCALES)
def test_the_catalogue_is_complete_and_sound(marked, locale):
    assert len(marked) > 500
    assert faults(extraction.read(locale), marked) == []


def test_no_sentence_has_been_pasted_from_german_into_another_language():
    german = {key(message): message.string for message in extraction.read("de")}
    pasted = [
        (locale, message.id)
        for locale in set(extraction.LOCALES) - {"de"}
        for message in extraction.read(locale)
        if message.string == german[key(message)] != message.id
        and len(MARKUP.sub("", str(message.string)).split()) > 3
        and "ace of hearts" not in message.id  # Cards are typed in English everywhere.
    ]
    assert pasted == []


WINS, CHIPS = "<b>%(name)s</b> wins at {table}", ("%(n)s chip", "%(n)s chips")


@pytest.mark.parametrize(
    ("english", "german", "options", "expected"),
    [
        (WINS, "An {table} gewinnt <b>%(name)s</b>", {}, []),
        (WINS, "", {}, ["missing"]),
        (WINS, "An {table} gewinnt <b>%(name)s</b>", {"flags": ["fuzzy"]}, ["fuzzy"]),
        (WINS, "An {table} gewinnt <b>%(Name)s</b>", {}, ["placeholders"]),
        (WINS, "An {tisch} gewinnt <b>%(name)s</b>", {}, ["placeholders"]),
        (WINS, "An {table} gewinnt <b>%(name)s", {}, ["placeholders"]),
        (WINS, "An {table} gewinnt <b>%(name)s</b> 100 %", {}, ["placeholders"]),
        ("Level", "Level", {"locations": [("clock.js", None)]}, ["out of date"]),
        (CHIPS, ("%(n)s Chip", "%(n)s Chips"), {}, []),
        (CHIPS, ("%(n)s Chip", ""), {}, ["missing"]),
        (CHIPS, ("%(n)s Chip", "Chips"), {}, ["placeholders"]),
    ],
)
def test_a_bad_translation_is_found(english, german, options, expected):
    source, catalog = Catalog(), Catalog("de")
    source.add(english)
    catalog.add(english, german, **options)
    assert [fault for fault, _ in faults(catalog, source)] == expected


def test_a_sentence_that_has_been_reworded_is_found():
    source, catalog = Catalog(), Catalog("de")
    source.add("A break")
    catalog.add("Break", "Pause")
    assert faults(catalog, source) == [("missing", "A break"), ("obsolete", "Break")]


def test_threads_that_ask_for_a_new_language_together_all_get_it(monkeypatch):
    def translate(_):
        with languages.speaking("de"):
            return gettext("Find my seat")

    monkeypatch.setattr(trans_real, "_translations", {})
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(translate, range(8))) == {"Meinen Sitz finden"}
