"""A disk with no room, which a limit on the size of the server's files stands in for."""

import sys

import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.drills.books import REBUY, assert_intact
from tests.drills.clubs import only_on_linux
from tests.drills.waiting import first, showing

pytestmark = pytest.mark.drill


@only_on_linux
def test_a_full_disk_refuses_clearly_and_harms_nothing(laptop):
    import resource

    pid, entry = laptop.process.pid, laptop.state()["entries"][0]["id"]
    laptop.do("pause")
    before, roomy = laptop.state(), resource.prlimit(pid, resource.RLIMIT_FSIZE)
    # Room for the first page of a command, so that its write is torn.
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size + 5_000

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, roomy[1]))
    refused = laptop.post("rebuy", "again", entry=entry)
    assert refused.status_code == 422
    assert "Nothing was saved: the server's disk is full" in refused.json()["error"]
    assert laptop.state() == before
    assert laptop.http.get(laptop.links["TV"]).status_code == 200
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)
        showing(snapshots, laptop.do("rebuy", key="again", entry=entry))
    after = laptop.state()
    assert after["prize_pool"] == before["prize_pool"] + REBUY

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    assert laptop.post("bust", entry=entry).status_code == 422
    laptop.kill()
    laptop.start()
    assert laptop.state() == after
    assert_intact(laptop)


@only_on_linux
def test_it_starts_on_a_full_disk_and_serves_the_screens(laptop):
    import resource

    laptop.do("pause")
    before = laptop.state()
    laptop.kill()
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    script = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, {(most, roomy[1])});"
        "from shuffleup.cli import main; main()"
    )
    laptop.program = [sys.executable, "-c", script]
    laptop.start()
    assert "disk is full" in laptop.banner
    assert laptop.state() == before
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        assert laptop.post("resume").status_code == 422
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, roomy)
        assert showing(snapshots, laptop.do("resume"))["clock"]["running"]
