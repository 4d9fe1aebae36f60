"""Every route has a name, and templates get their addresses from those names."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from tests.servers import ROOT

_ADDRESS = re.compile(
    r"""\b(?:hx-(?:get|post|put|patch|delete)|href|action|formaction|data-command)=(["'])(.*?)\1"""
)
# A reversed route or a variable; the current page with a query or a fragment; another site.
_ALLOWED = re.compile(
    r"(\{% if [^%]*%\})?(\{% (url|cached_url|static) |\{\{ |[?#]|https://|mailto:)"
)


def routes(resolver):
    for item in resolver.url_patterns:
        yield from routes(item) if isinstance(item, URLResolver) else [item]


def written_by_hand(template):
    return [address for _, address in _ADDRESS.findall(template) if not _ALLOWED.match(address)]


def test_every_route_has_a_name():
    assert [str(route.pattern) for route in routes(get_resolver()) if not route.name] == []


def test_no_template_writes_an_address_by_hand():
    folder = ROOT / "templates"
    found = [
        (path.relative_to(folder).as_posix(), address)
        for path in folder.rglob("*.html")
        for address in written_by_hand(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "markup",
    [
        '<button hx-get="player/{{ entry.pk }}">',
        "<button hx-post='undo/3'>",
        '<button hx-get="{% if row %}player{% else %}table{% endif %}">',
        '<a href="cash">',
        '<a href="/">',
    ],
)
def test_the_check_finds_an_address_that_is_written_by_hand(markup):
    assert written_by_hand(markup)
