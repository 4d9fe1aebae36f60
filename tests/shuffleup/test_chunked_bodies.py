"""A body that is sent in chunks, with no length, to the real server."""

import io
import random

import pytest
from PIL import Image

from tests.pages import form_fields, words
from tests.servers import Server, migrated


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("data")), "demo") as server:
        server.sign_in()
        server.do("open_cash_box")
        yield server


def in_chunks(server, page, **arguments):
    whole = server.http.build_request("POST", f"{server.url}/t/{server.code}/{page}", **arguments)
    body = whole.read()
    del whole.headers["Content-Length"]
    pieces = (body[at : at + len(body) // 3] for at in range(0, len(body), len(body) // 3))
    response = server.http.post(whole.url, headers=whole.headers, content=pieces)
    assert response.request.headers["Transfer-Encoding"] == "chunked"
    return response


def command(server, kind, **arguments):
    headers = {"Authorization": f"Bearer {server.token}", "Idempotency-Key": kind}
    return in_chunks(server, f"commands/{kind}", json=arguments, headers=headers)


def fields_of(server, page):
    return form_fields(server.http.get(f"{server.url}/t/{server.code}/{page}").text)


def test_a_json_command_keeps_its_arguments(server):
    assert "by transfer" in command(server, "pay_all", method="transfer").json()["message"]


def test_a_form_keeps_its_fields(server):
    typed = fields_of(server, "console/settings") | {"name": "In pieces"}
    assert in_chunks(server, "console/settings", data=typed).status_code == 302
    assert server.state()["name"] == "In pieces"


def test_a_directors_upload_may_pass_the_usual_limit(server):
    noise = Image.frombytes("RGB", (1000, 1000), random.Random(0).randbytes(3_000_000))
    noise.save(picture := io.BytesIO(), "BMP")
    files = {"picture": ("logo.bmp", picture.getvalue())}
    saved = in_chunks(server, "console/club", data=fields_of(server, "console/club"), files=files)
    assert saved.status_code == 302, words(saved)
    with server.stream() as snapshots:
        assert next(snapshots)["logo"]


def test_anything_else_may_not(server):
    refused = command(server, "announce", text="x" * 2_500_000)
    assert (refused.status_code, "the most is 2.5 MB" in refused.text) == (413, True)
