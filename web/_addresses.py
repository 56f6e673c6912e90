"""Where the server listens, and the addresses at which phones may find it."""

import errno
import os
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from fudgelog.core import Refusal

LOOPBACK = "127.0.0.1"
_OPEN_FILES = 4096


def listen(port: int, lan: bool) -> socket.socket:
    # asyncio turns Nagle's delay off only where the protocol is named.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # This lets a restarted server have its port back. On Windows it would share a taken one.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen(1024)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is taken, perhaps by a table that is already running.",
                "Stop that one, or choose another with --port.",
            ) from error
        raise Refusal(
            f"Can't listen on port {port}: {error.strerror}.", "Choose another with --port."
        ) from error
    return listener


def allow_many_connections() -> None:
    """macOS starts a program with room for 256 open files, and each stream is one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the Wi-Fi first."""
    found = [one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers and hotspots hand out the first; containers and VPNs favour the others.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def checked_url(url: str) -> str:
    """A public URL as a browser would write it, ending in a slash."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not (parts.query or parts.fragment or parts.username):
            host = parts.netloc.lower().removesuffix(f":{usual}").encode("idna").decode()
            if parts.port != 0:
                return f"{parts.scheme}://{host}{parts.path.rstrip('/')}/"
    raise Refusal(
        f"'{url[:80]}' is not the address of a site.", "Write it like https://table.example.org/."
    )
