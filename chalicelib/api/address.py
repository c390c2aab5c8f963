"""Where a request comes from, for the rates that are counted by address."""

from __future__ import annotations

import hmac
import re
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from ..settings import Settings

SECRET_HEADER = "x-kingscourt-proxy"  # noqa: S105 - the header's name
_HOST = re.compile(r"(?:https?://)?(?:\[(.+)\]|([^:/]+))")


def caller_address(source_ip: str, headers: Mapping[str, str], settings: Settings) -> str:
    """The caller's network.

    Each proxy appends its own caller to X-Forwarded-For, so only the last entries are trusted.
    """
    if not settings.proxies:
        return _network(source_ip)
    secret = settings.proxy_secret
    proxied = secret is None or hmac.compare_digest(headers.get(SECRET_HEADER, "").encode(), secret.encode())
    chain = [entry.strip() for entry in headers.get("x-forwarded-for", "").split(",") if entry.strip()]
    if chain[-1:] != [source_ip]:  # the gateway has appended it already
        chain.append(source_ip)
    proxies = settings.proxies if proxied else 0
    return _network(chain[-1 - proxies] if proxies < len(chain) else source_ip)


def shows_another_machine(headers: Mapping[str, str]) -> bool:
    """Whether a request bears a sign of a proxy or a tunnel, which the site's settings may not mention."""
    callers = (_network(entry.strip()) for entry in headers.get("x-forwarded-for", "").split(",") if entry.strip())
    sites = (_HOST.match(headers.get(name, "")) for name in ("host", "x-forwarded-host", "origin"))
    is_far = any(caller != _network("::1") and not is_this_machine(caller) for caller in callers)
    return is_far or any(site and site[0] != "null" and not is_this_machine(site[1] or site[2]) for site in sites)


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


@lru_cache(maxsize=1024)
def _network(text: str) -> str:
    """The network of an address, without any port: an IPv4 address itself, or the /64 that an IPv6 household has."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text)
    try:
        address = ip_address(with_port[1] or with_port[2] if with_port else text)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
