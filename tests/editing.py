"""Open a page that edits something, and save it now or later."""

import re

from tests.pages import form_fields
from tournaments.models import Tournament


class Page:
    """`path` may be relative to a night's console."""

    def __init__(self, client, path, night=None):
        self.client = client
        self.path = f"/t/{night.code}/console/{path}".replace("console/../", "") if night else path
        self.response = client.get(self.path)

    @property
    def fields(self):
        page, ticked = self.response.text, {}
        for name in ("sounds", "nights"):
            ticked[name] = re.findall(rf'name="{name}" value="(\w+)"[^>]* checked', page)
        return form_fields(page) | ticked

    def save(self, **typed):
        """Says whether it was saved. If not, this is now the page that came back."""
        response = self.client.post(self.path, self.fields | typed)
        if response.status_code != 302:
            self.response = response
        return response.status_code == 302


def chips(*values, colour="green"):
    rows = enumerate(values)
    return {f"chip-{i}-{k}": v for i, n in rows for k, v in (("value", n), ("colour", colour))}


def create(client, **typed):
    assert Page(client, "/new").save(**typed)
    return Tournament.objects.latest("pk")


def again(client, last, **answers):
    assert client.post("/again", {"last": last.code, **answers}).status_code == 302
    return Tournament.objects.latest("pk")
