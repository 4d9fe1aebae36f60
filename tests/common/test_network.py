import ifaddr
import pytest

from common import network


@pytest.mark.parametrize("virtual", ["docker0", "bridge100", "utun3", "vEthernet (WSL)"])
def test_the_wifi_comes_before_an_adapter_that_phones_cannot_reach(monkeypatch, virtual):
    addresses = {"lo": "127.0.0.1", virtual: "192.168.64.1", "en0": "10.0.0.23"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_last", None)
    assert network.current().home_addresses == ["10.0.0.23", "192.168.64.1"]
