"""A made-up language in Greek letters. Any Latin word on its pages has not been translated.

It is filed as Greek, so that Babel's names of days and months are in the same letters.
"""

import json
import re
import string
from html.parser import HTMLParser

from babel.messages import Catalog

from common import catalogs, languages
from poker import words

LANGUAGE = "el"
# What a translation must keep: placeholders, tags, and any per cent sign that could break them.
MARKUP = re.compile(r"%\(\w+\)[sd]|%%?|\{[^{}]*\}|<[^<>]+>")
_KEPT = re.compile(rf"({MARKUP.pattern}|&\w+;)")
_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχϊζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_SPOKEN_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title")
_ADDRESS = re.compile(r"https?://\S+|testserver\S*|\d+\.\d+\.\d+\.\d+\S*")


def disguised(text):
    parts = _KEPT.split(text)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def install(patch=setattr):
    """Add the language. Pass `monkeypatch.setattr` to have it removed again."""
    read = catalogs.read

    def read_or_make(locale):
        if locale != LANGUAGE:
            return read(locale)
        catalog = Catalog(LANGUAGE, fuzzy=False)
        for each in read("de"):
            if each.id:
                text = tuple(map(disguised, each.id)) if each.pluralizable else disguised(each.id)
                catalog.add(each.id, text, each.locations, context=each.context)
        return catalog

    ours = {LANGUAGE: languages.Language("Pseudo", LANGUAGE)}
    patch(catalogs, "read", read_or_make)
    patch(languages, "LANGUAGES", languages.LANGUAGES | ours)
    patch(words, "_ORDINAL_ENDINGS", words._ORDINAL_ENDINGS | {LANGUAGE: (".", ".")})


def untranslated(texts, allowed=()):
    """Return the texts that hold a Latin word, apart from addresses and what is `allowed`."""
    found = set()
    for text in texts:
        rest = _ADDRESS.sub("", text)
        for name in ("Shuffle Up", *allowed):
            rest = re.sub(rf"\b{re.escape(name)}\b", "", rest)
        if re.search(r"[A-Za-z]{2}", rest):
            found.add(" ".join(text.split()))
    return found


def strings_in(value, skipped=()):
    """Yield the strings in some JSON, apart from those under the `skipped` keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([item for key, item in value.items() if key not in skipped], skipped)
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item, skipped)


class Page(HTMLParser):
    """What a page shows or says, the sheets that it can open, and the data for its scripts."""

    def __init__(self, markup):
        super().__init__()
        self.texts, self.sheets, self.data = [], [], {}
        self._inside = None, {}
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        self._inside = tag, has
        self.texts += [has[name] for name in _SPOKEN_ATTRIBUTES if has.get(name)]
        if has.get("hx-get"):
            self.sheets.append(has["hx-get"])

    def handle_endtag(self, tag):
        self._inside = None, {}

    def handle_data(self, data):
        tag, has = self._inside
        if tag == "script" and has.get("type") == "application/json":
            self.data[has["id"]] = json.loads(data)
        elif tag not in ("script", "style", "code"):
            self.texts += data.splitlines()
