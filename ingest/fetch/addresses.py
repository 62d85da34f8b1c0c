"""Keeps what a page asks of other hosts out of the network that this machine is in.

A site's own hosts are not judged: the user named them, and an intranet is a fair thing to index.
"""

import asyncio
import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

from ingest.core.errors import PermanentError

_CARRY_IPV4 = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96"))


class PrivateAddressError(PermanentError):
    def __init__(self, host: str) -> None:
        super().__init__(f"{host} has no public address. Add it to `hosts` if it is part of the site")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        if any(ip in network for network in _CARRY_IPV4):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        ip = ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


class AddressGuard:
    """For one request: `check_name` before it, and `trace` as its httpx extension."""

    def __init__(self, url: str) -> None:
        self._host = urlsplit(url).hostname or ""
        self._is_direct = True

    async def check_name(self) -> None:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise PrivateAddressError(self._host) from None
        if not all(is_public(str(address[0])) for *_, address in found):
            raise PrivateAddressError(self._host)

    async def trace(self, event: str, details: dict[str, Any]) -> None:
        """A name may resolve differently the second time, so the peer is checked before a byte is sent."""
        if event.endswith("connect_tcp.started"):
            self._is_direct = details["host"] == self._host  # otherwise it is the user's proxy
        elif event.endswith("connect_tcp.complete") and self._is_direct:
            stream = details["return_value"]
            if not is_public(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise PrivateAddressError(self._host)
