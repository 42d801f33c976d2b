"""Where a request may go: to the public internet, and to the one site that the user named.

A site that the user typed or configured may be on their own network. What it, a service or a
redirect points to may be there only if it is that same site, so nobody else can have paperread
ask a router, a printer or another program on this machine.
"""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from paperread.errors import ServiceError

_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddressError(ServiceError):
    def __init__(self, host: str) -> None:
        super().__init__(
            f"A link led to {host}, a private address, and was not followed",
            "If you trust it, give that link yourself.",
        )


class Reach:
    def __init__(self, named: str | None) -> None:
        """`named` is a link to the user's site, if there is one."""
        host, port = _site(named or "")
        self._named = {(host, port), (host, _PORTS["https"] if port == _PORTS["http"] else port)}
        self._is_named_private: bool | None = None  # as its first connection shows

    def check_link(self, url: str) -> None:
        """Before any connection. A name that only a proxy can look up is left to the proxy."""
        host, port = _site(url)
        if (host, port) in self._named:
            return
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return
        if not all(is_public(str(address[0])) for *_, address in found):
            raise PrivateAddressError(host)

    def check_connection(self, host: str, port: int, address: str) -> None:
        """Before anything is sent, since a name can give another address each time."""
        is_named = (host.strip("[]").rstrip("."), port) in self._named
        if is_named and self._is_named_private is None:
            self._is_named_private = not is_public(address)
        if not is_public(address) and not (is_named and self._is_named_private):
            raise PrivateAddressError(host)


def is_public(address: str) -> bool:
    found = ip_address(address)
    if isinstance(found, IPv6Address):  # which may stand for an IPv4 address
        translated = IPv4Address(found.packed[-4:]) if found in _NAT64 else None
        found = found.ipv4_mapped or found.sixtofour or translated or found
    return found.is_global


def _site(url: str) -> tuple[str, int | None]:
    parts = urlsplit(url)
    return (parts.hostname or "").rstrip("."), parts.port or _PORTS.get(parts.scheme)
