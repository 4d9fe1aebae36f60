"""What a server must do on any system, and however it was installed."""

import io
import zipfile

from tests.releases import reading
from tests.releases.make import tap
from tests.servers import ROOT

OLD_BACKUP = ROOT / "tests/releases/0.1/backup.zip"


def begin_a_night(server):
    """Four buy in for $20, one rebuys, and a hand is dealt. Return their entries."""
    names = "Ann\nBo\nZoë\n李明"
    server.submit("/new", names=names, buy_in="20", currency="USD", rebuys="always")
    entries = [entry["id"] for entry in server.state()["entries"]]
    with server.stream() as snapshots:
        next(snapshots)
        server.do("start")
        assert next(snapshots)["clock"]["running"]
    server.do("rebuy", entry=entries[1])
    tap(server, "deal")
    tap(server, "void_hand")
    server.do("penalise", entry=entries[2], rule=1, note="Ünïcode ♠")
    return entries


def finish_the_night(server, entries):
    for entry in entries[:-1]:
        server.do("bust", entry=entry, by=[entries[-1]])
    assert sum(server.state()["prizes"]) == 100_00
    results = f"{server.url}/t/{server.code}/results"
    assert "李明" in server.http.get(f"{results}.csv").text.splitlines()[1]
    workbook = zipfile.ZipFile(io.BytesIO(server.http.get(f"{results}.xlsx").content))
    assert "xl/workbook.xml" in workbook.namelist()


def pages_that_fail(server):
    answers = reading.pages(server)
    assert len(answers) > 50
    return [path for path, answer in answers.items() if answer.is_server_error]
