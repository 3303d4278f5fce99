"""Reading what a reverse proxy says about a visitor."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest


def forwarded_address(request: HttpRequest) -> str:
    """Give the address that failed logins count against: the last in X-Forwarded-For, which our own proxy wrote."""
    last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    without_port = last.rpartition(":")[0]
    for written in (last, without_port):
        with suppress(ValueError):
            return _subscriber(written.strip("[]"))
    return request.META["REMOTE_ADDR"]


def _subscriber(written: str) -> str:
    """Give an IPv4 address as it is, and an IPv6 one as its /64, within which a device chooses its own address."""
    address = ip_address(written)
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False).network_address)
    return str(address)
