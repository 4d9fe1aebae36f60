"""Normalising a long run of combining marks takes seconds, so no request may cause it."""

import contextlib
import re
import unicodedata

import pytest
from django.db import transaction

from poker.refusal import Refusal
from tests.pages import form_fields
from tests.screens.access.routes import ROUTES, is_html
from tournaments.commands import registry

MARKS = "a" + "\u0301\u0316" * 2_000
LONG_RUN = re.compile("[\u0301\u0316]{2100}")  # more than four times the longest line allowed


@pytest.fixture
def long_runs(monkeypatch):
    """Grows by one for each that is normalised."""
    found, normalize = [], unicodedata.normalize

    def watched(form, text):
        found.extend(LONG_RUN.findall(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    return found


def test_a_long_name_is_refused_at_the_sign_in_and_in_an_invitation(club, client, long_runs):
    club.client("director").post("/directors", {"name": "Eve"})
    for sender, path in ((client, "/sign-in"), (club.client("director"), "/directors")):
        assert "That is too long" in sender.post(path, {"name": MARKS, "password": MARKS}).text
    assert len(long_runs) == 0


@pytest.mark.exhaustive
def test_no_page_normalises_one(club, long_runs):
    director, guilty, sent = club.client("director"), [], 0
    for pattern, route in ROUTES.items():
        for path in club.paths(pattern) if route.only != "POST" else ():
            page = club.ask(director, "GET", path)
            names = form_fields(page.text).keys() if is_html(page) else ()
            if not names or "in/<secret>" in pattern:
                continue
            kept = {n: v for n, v in form_fields(page.text).items() if "FORMS" in n or n == "key"}
            typed = dict.fromkeys(names, MARKS) | kept
            with transaction.atomic():
                if 'method="post"' in page.text:
                    director.post(path, typed)
                else:
                    director.get(path, typed)
                transaction.set_rollback(True)
            director.force_login(club.user)
            sent += 1
            guilty += [path] * bool(long_runs)
            long_runs.clear()
    assert (guilty, sent > 25) == ([], True)


def test_no_command_normalises_one(night, long_runs):
    ann, guilty = night.entry("Ann").pk, []
    for kinds, send in ((registry.for_console(), night.do), (registry.for_tables(), night.tap)):
        for kind, declared in kinds.items():
            for name in declared.form.base_fields:
                value = {str(ann): MARKS} if name in ("stacks", "shares", "spares") else MARKS
                with transaction.atomic(), contextlib.suppress(Refusal):
                    send(kind, **{"entry": ann, "rule": 1, name: value})
                    transaction.set_rollback(True)
                guilty += [(kind, name)] * bool(long_runs)
                long_runs.clear()
    assert guilty == []
