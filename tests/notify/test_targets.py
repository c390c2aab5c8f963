"""The guard on a webhook's address, as pure functions: nothing here opens a socket."""

import pytest

from chalicelib.features.notifications.targets import DeliveryError, addresses_of, parse_target
from chalicelib.outbound import Target

PUBLIC = ["93.184.216.34", "2606:2800:220:1::1"]
NOT_PUBLIC = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::
    2001::1""".split()  # noqa: SIM905
TARGET = Target(True, "bot.example", 443, "/")


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused_in_a_url_and_behind_a_name(address):
    with pytest.raises(ValueError, match="public"):
        parse_target(f"https://[{address}]/" if ":" in address else f"https://{address}/", allow_private=False)
    with pytest.raises(DeliveryError, match="not public"):
        addresses_of(TARGET, allow_private=False, resolve=lambda *_: [PUBLIC[0], address])


@pytest.mark.parametrize(
    "url",
    ["", "bot.example", "http://bot.example", "ftp://bot.example", "https://", "https://a:b@bot.example",
     "https://bot.example:0", "https://bot.example:99999", "https://bot.example/a b", "https://bot.example/\r\nX: y",
     "https://[::1", "https://bot..example", "https://LOCALHOST./", "https://a.localhost", "https://intranet",
     "https://db.internal", "https://2130706433", "https://0x7f.1", "https://127.1"],
)  # fmt: skip
def test_a_url_that_is_not_public_https_is_refused(url):
    with pytest.raises(ValueError, match=r"^must"):
        parse_target(url, allow_private=False)


def test_a_public_target_keeps_its_port_path_and_query_and_is_looked_up_once():
    target = parse_target("https://Bot.Example:8443/a?b=c#d", allow_private=False)
    answers = [PUBLIC, ["10.0.0.1"]]
    assert target == Target(True, "bot.example", 8443, "/a?b=c")
    assert addresses_of(target, allow_private=False, resolve=lambda *_: answers.pop(0)) == PUBLIC


def test_a_name_that_is_not_found_is_a_reason():
    def fail(*_):
        raise OSError

    with pytest.raises(DeliveryError, match="could not be found"):
        addresses_of(TARGET, allow_private=False, resolve=fail)
