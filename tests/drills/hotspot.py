"""A laptop that leaves the Wi-Fi for a hotspot. Run it in a network namespace of its own."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import ifaddr

from tests.servers import Server, run
from tests.services import eventually

WIFI, HOTSPOT = "192.168.77.20", "172.20.10.2"


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def main(folder):
    assert not any(adapter.ips for adapter in ifaddr.get_adapters()), "It is on a real network."
    for command in ("link set lo up", f"address add {WIFI}/32 dev lo"):
        ip(command)
    with Server(folder, "demo", host="0.0.0.0", port=None) as server:
        assert server.links["Director"].startswith(f"http://{WIFI}:8000/in/")
        server.links["Director"] = server.links["Director"].replace(WIFI, "127.0.0.1")
        server.sign_in()
        with server.stream() as snapshots:
            assert next(snapshots)["address"] == [f"http://{WIFI}:8000"]
            ip(f"address delete {WIFI}/32 dev lo")
            ip(f"address add {HOTSPOT}/32 dev lo")
            assert any(each["address"] == [f"http://{HOTSPOT}:8000"] for each in snapshots)

        state = httpx.get(f"http://{HOTSPOT}:8000/t/{server.code}/state.json", trust_env=False)
        assert state.json()["clock"]["running"]
        for host in (WIFI, "172.20.10.3"):
            assert server.http.get(f"{server.url}/time", headers={"Host": host}).status_code == 400
        page = server.http.get(f"{server.url}/connect").text
        assert set(re.findall(r"[\d.]+:8000", page)) == {f"{HOTSPOT}:8000"}
        eventually(lambda: server.has_logged(f"On the TV, open http://{HOTSPOT}:8000/tv"))
        second = run("--data-dir", folder, "--no-browser").stdout
        assert f"Director: http://{HOTSPOT}:8000/in/" in second


if __name__ == "__main__":
    main(Path(sys.argv[1]))
