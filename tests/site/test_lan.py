import pytest

from tankards.site.serve import lan


@pytest.mark.parametrize(
    ("addresses", "wanted"),
    [
        ("127.0.0.1 ::1 172.17.0.1 10.8.0.2 192.168.1.20 fe80::1", "192.168.1.20"),
        ("127.0.0.1 172.17.0.1 10.0.0.7", "10.0.0.7"),
        ("169.254.3.4 198.51.100.9", "198.51.100.9"),
        ("127.0.0.1 ::1", ""),
    ],
)
def test_a_home_network_comes_before_a_vpn_or_docker(addresses, wanted):
    assert lan.likeliest(addresses.split()) == wanted


def test_a_computer_with_only_loopback_goes_by_its_local_name(monkeypatch):
    listed = []
    monkeypatch.setattr(lan, "likeliest", listed.extend)
    monkeypatch.setattr(lan.socket, "gethostname", lambda: "den.example")
    assert (lan.lan_host(), "127.0.0.1" in listed) == ("den.local", True)
