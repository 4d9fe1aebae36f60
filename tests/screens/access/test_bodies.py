"""How much of a request's body is read, and from whom."""

from datetime import timedelta

import pytest
from django.test import Client

from screens.live.gateway import Gateway
from tests.nights import EVENING
from tests.screens.access.routes import following, is_html
from tests.screens.access.streams import answering, through
from tournaments.access import directors

MEGABYTE = b"x" * 10**6
FILES = (b"content-type", b"multipart/form-data; boundary=x")
USUAL, LARGER = 2, 5  # whole megabytes


@pytest.fixture(autouse=True)
def _a_small_larger_limit(settings):
    settings.MOST_UPLOAD_BYTES = LARGER * 10**6


def cookies(client):
    return b"cookie", "; ".join(f"{c.key}={c.value}" for c in client.cookies.values()).encode()


def megabytes_taken(path, *headers):
    """Of a body that does not say how long it is."""
    gateway, pieces = Gateway(answering(200)), iter([MEGABYTE] * 20)
    assert through(gateway, pieces, headers, path)[0] == 413
    taken = 20 - len(list(pieces)) - 1
    assert through(gateway, [MEGABYTE] * taken, headers, path)[0] == 200
    return taken


def test_the_pages_that_take_files_give_leave_and_no_others(walk):
    with_a_file = {p for p, page in walk.items() if is_html(page) and 'type="file"' in page.text}
    assert len(with_a_file) == 7
    assert {p for p, page in walk.items() if "shuffleup_upload" in page.cookies} == with_a_file


def test_a_director_may_send_more_files_to_the_page_that_they_opened(director):
    assert megabytes_taken("/move-in", FILES, cookies(director)) == USUAL
    director.get("/move-in")
    assert megabytes_taken("/move-in", FILES, cookies(director)) == LARGER
    assert megabytes_taken("/sign-in", FILES, cookies(director)) == USUAL
    assert megabytes_taken("/move-in", cookies(director)) == USUAL


def test_the_leave_runs_out(time_machine, director):
    time_machine.move_to(EVENING, tick=False)
    director.get("/move-in")
    time_machine.shift(timedelta(hours=2))
    assert megabytes_taken("/move-in", FILES, cookies(director)) == LARGER
    time_machine.shift(timedelta(seconds=1))
    assert megabytes_taken("/move-in", FILES, cookies(director)) == USUAL


def test_the_leave_is_no_use_in_another_session(director):
    other = Client()
    other.force_login(directors.first_director())
    other.cookies.update(director.get("/move-in").cookies)
    assert megabytes_taken("/move-in", FILES, cookies(other)) == USUAL


def test_a_helper_has_the_usual_limit(night):
    path = f"/t/{night.code}/console/roster"
    helper = following(f"/helper/{night.tournament.helper_secret}", path)
    assert megabytes_taken(path, FILES, cookies(helper)) == USUAL


@pytest.mark.parametrize(
    "cookie", [b"", b"shuffleup_session=abc", b"shuffleup_session=\xff; shuffleup_upload=a:\xff:c"]
)
def test_so_has_anyone_who_makes_up_a_cookie(cookie):
    assert megabytes_taken("/move-in", FILES, (b"cookie", cookie)) == USUAL


def test_a_declared_length_over_the_limit_is_refused_unread():
    gateway, pieces = Gateway(answering(200)), iter([MEGABYTE] * 3)
    status, body = through(gateway, pieces, [FILES, (b"content-length", b"2500001")])
    assert (status, len(list(pieces))) == (413, 3)
    assert b"the most is 2.5 MB" in body
    assert b"A director can send more" in body
    assert through(gateway, [b"x" * 2_500_000], [(b"content-length", b"2500000")])[0] == 200
