"""This computer's addresses, as a tablet would reach them."""

import socket

import ifaddr

_ANY_REMOTE = "192.0.2.1", 9  # This address is reserved for examples, so only the default route leads there.
# Homes and schools mostly use the first two. Containers and virtual machines mostly use the third.
_LIKELIEST_FIRST = ("192.168.", "10.", "172.", "")


def network_hosts() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to reach a tablet first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    default = default_route_host()
    hosts = [host for host in found if not host.startswith(("127.", "169.254."))]
    hosts.sort(
        key=lambda host: (host != default, [*map(host.startswith, _LIKELIEST_FIRST)].index(True), host)
    )
    return hosts or ["127.0.0.1"]


def default_route_host() -> str | None:
    """Find the default route's address. Connecting a datagram socket picks a route and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ANY_REMOTE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
