"""Using a league's pages as a browser does."""

import html
import re

from tests.pages import form_fields
from tournaments.models import Tournament


def opened(director, url):
    """Gives a function that sends the page's form, as it was when the page was opened."""
    page = director.get(url).text
    ticked = re.findall(r'name="nights" value="(\d+)"\s+checked', page)
    fields = form_fields(page) | {"nights": ticked}
    return lambda **typed: director.post(url, fields | typed, follow=True)


def next_night_button(director, league):
    page = director.get(f"/league/{league.code}").text
    action = html.unescape(re.search(r'<form[^>]* action="(.+?)"', page)[1])
    fields = form_fields(page) | {"last": re.search(r'name="last" value="(\w+)"', page)[1]}
    return lambda: director.post(action, fields, follow=True)


def newest():
    return Tournament.objects.latest("pk")
