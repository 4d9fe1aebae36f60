"""The folder that `run.py package` builds, on a computer with no Python."""

import re
import sys

import pytest

from tests.logos import picture
from tests.platforms import nights
from tests.servers import ROOT, Server, run

pytestmark = pytest.mark.install


def test_it_plays_a_night_and_restores_an_old_backup(tmp_path):
    built = run(
        "package", "--distpath", tmp_path / "dist", program=(sys.executable, ROOT / "run.py")
    )
    assert built.returncode == 0, built.stderr
    folder = (tmp_path / "dist/shuffleup").rename(tmp_path / "Zoë’s poker")
    assert (folder / "_internal/shuffleup/static/fonts/OFL.txt").exists()
    assert list(folder.glob("_internal/django-*.dist-info/licenses/LICENSE"))
    assert b"django.core.mail.backends.smtp" in (folder / "shuffleup").read_bytes()
    alone = {"program": [folder / "shuffleup"], "cwd": tmp_path, "PATH": "", "LANGUAGE": "de"}
    alone["XDG_DATA_HOME"] = str(tmp_path / "home")

    assert "wins" in run("showdown", "--board", "Ah 9c 9d 5s 2h", "Ac Kd", "As Qs", **alone).stdout
    with Server(None, **alone) as server:
        server.data_dir = tmp_path / "home/shuffleup"  # where a checkout keeps it too
        assert f"Your data is in {server.data_dir}\n" in server.banner
        server.token = run("token", **alone).stdout.strip()
        server.submit("/settings", files={"logo": ("logo.png", picture().getvalue())})
        entries = nights.begin_a_night(server)
        tv = server.http.get(f"{server.url}/tv/{server.code}").text
        assert "Preispool" in tv
        for file in re.findall(r'"(/static/[^"]+)"', tv + server.http.get(server.url).text):
            server.http.get(server.url + file).raise_for_status()
        nights.finish_the_night(server, entries)
        assert nights.pages_that_fail(server) == []

        server.restore(nights.OLD_BACKUP)
        assert "Week 2" in server.http.get(server.url).text
        assert server.stop() == ""
