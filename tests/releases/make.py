"""Keep this version's data as a fixture: `python -m tests.releases.make NAME`.

Make one for each release that adds a migration, and never change an existing one.
"""

import json
import sqlite3
import sys
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

from shuffleup.data_dir import DATABASE_FILE
from tests.servers import Server, run

NAMES = "Ann\nBo\nCy\nDi\nÉlodie\n李明"


def tap(server, kind, **values):
    """As the dealer at table 1."""
    url = f"{server.url}/t/{server.code}/table/1/"
    revision = server.http.get(url).text.partition('data-revision="')[2].partition('"')[0]
    headers = {
        "X-CSRFToken": server.http.cookies["shuffleup_csrf"],
        "Idempotency-Key": uuid.uuid4().hex,
    }
    answer = server.http.post(
        f"{url}do/{kind}", data=values | {"revision": revision}, headers=headers
    )
    assert '"saved"' in answer.headers.get("HX-Trigger", ""), answer.text


def _league_night(server, name):
    server.submit("/new", name=name, names=NAMES, rebuys="always", league=1)
    server.do("start")
    entries = [entry["id"] for entry in server.state()["entries"]]
    server.do("rebuy", entry=entries[1])
    if name.endswith("2"):
        entries.reverse()
    for entry in entries[1:]:
        server.do("bust", entry=entry, by=[entries[0]])
    return [f"/t/{server.code}/{page}" for page in ("results.csv", "state.json")]


def _night_in_play(server):
    server.submit("/new", name="In play", names=NAMES, rebuys="always")
    server.do("start")
    entries = [entry["id"] for entry in server.state()["entries"]]
    server.do("bust", entry=entries[0])
    server.do("rebuy", entry=entries[1])
    server.do("penalise", entry=entries[2], rule=1, note="Ünïcode ♠")
    server.do("next_level")
    tap(server, "deal")
    server.do("pause")  # so that it reads the same on any later day
    return [f"/t/{server.code}/{page}" for page in ("state.json", "levels.csv")]


def make(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.submit("/leagues/new", name="Fridays")
        with closing(sqlite3.connect(Path(folder, DATABASE_FILE))) as database:
            (league,) = database.execute("SELECT code FROM tournaments_league").fetchone()
            pages = [*_league_night(server, "Week 1"), *_league_night(server, "Week 2")]
            pages += [f"/league/{league}.csv", *_night_in_play(server)]
            answers = {p: server.http.get(server.url + p).raise_for_status().text for p in pages}
            assert run("backup", target / "backup.zip", "--data-dir", folder).returncode == 0
            database.execute("VACUUM INTO ?", [str(target / DATABASE_FILE)])
    facts = {"code": server.code, "token": server.token, "answers": answers}
    text = json.dumps(facts, indent=1, ensure_ascii=False)
    (target / "expected.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    make(Path(__file__).with_name(sys.argv[1]))
