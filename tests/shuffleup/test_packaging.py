import importlib.metadata
import re
import subprocess
import sys
import tomllib

import pytest
from django.templatetags.static import static
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT, Server


def pinned():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in pins)
    return {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in pins}


def test_the_pins_agree_with_the_ranges_and_leave_nothing_out():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = pinned()
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    while wanted:
        requirement = Requirement(wanted.pop())
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement
            wanted += importlib.metadata.requires(requirement.name) or []


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_its_pages_and_static_files(tmp_path, source):
    def call(*command):
        subprocess.run(command, check=True, cwd=tmp_path)

    call(sys.executable, "-m", "venv", "env")
    pip, target = tmp_path / "env/bin/pip", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call(pip, "wheel", "--quiet", "--no-deps", ROOT)
        (target,) = tmp_path.glob("*.whl")
    call(pip, "install", "--quiet", target)

    program = [tmp_path / "env/bin/shuffleup"]
    with Server(tmp_path / "data", "demo", program=program, cwd=tmp_path, LANGUAGE="de") as server:
        assert "Preispool" in server.http.get(server.links["TV"]).text
        files = {static("fonts/barlow-latin-700.woff2")}
        for link in server.links.values():
            page = server.http.get(link, follow_redirects=True).raise_for_status()
            files |= set(re.findall(r'"(/static/[^"]+)"', page.text))
        assert len(files) > 15
        assert {server.http.get(server.url + file).status_code for file in files} == {200}
