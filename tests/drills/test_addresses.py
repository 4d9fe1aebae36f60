import sys

import pytest

from tests.servers import migrated, run
from tests.services import program

pytestmark = pytest.mark.drill


def test_the_server_follows_the_laptop_to_another_network(tmp_path):
    if not (program("unshare") and program("ip")):
        pytest.skip("Not installed: unshare and ip")
    alone = ("unshare", "--map-root-user", "--net", sys.executable, "-m", "tests.drills.hotspot")
    done = run(migrated(tmp_path), program=alone)
    assert done.returncode == 0, done.stderr
