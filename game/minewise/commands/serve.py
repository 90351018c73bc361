"""`minewise serve`: the game for tablets, served from here or written as a static site."""

import argparse
import contextlib
import sys
from pathlib import Path

import segno

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.web.server import Server
from minewise.web.site import build_site, export_site


def run(args: argparse.Namespace) -> int:
    files = build_site(Path(args.runtime) if args.runtime else None)
    if args.export:
        export_site(files, Path(args.export))
        print(args.export)
        return 0
    host = args.host or "127.0.0.1"
    try:
        server = Server(files, host, args.port)
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        text = tr(
            "cannot serve on {host}, port {port} ({cause}); try another --host or --port",
            host=host,
            port=args.port,
            cause=cause,
        )
        raise InputError(text) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        _show_addresses(server)
        server.serve_forever()
    return 0


def _show_addresses(server: Server) -> None:
    addresses = server.addresses()
    print(*addresses, sep="\n")
    if server.is_local:
        advice = tr(
            "Only this computer can open that. For tablets on your network, add --host 0.0.0.0. Ctrl+C stops."
        )
    else:
        advice = tr("Scan the code with a tablet on the same network. Ctrl+C stops.")
        _show_qr_code(addresses[0])
    sys.stdout.flush()
    print(advice, file=sys.stderr, flush=True)


def _show_qr_code(address: str) -> None:
    """Compact where the terminal has block characters. Otherwise in colours."""
    has_blocks = "█▀▄".encode(sys.stdout.encoding or "ascii", "replace") != b"???"
    segno.make(address, micro=False).terminal(sys.stdout if has_blocks else None, compact=has_blocks)
