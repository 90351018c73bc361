"""`minewise serve`: the game for tablets, served from here or written as a static site."""

import argparse
import contextlib
import io
import sys
from functools import partial
from pathlib import Path

import segno

from minewise.base.errors import InputError
from minewise.base.i18n import tr, tr_n
from minewise.web.class_lessons import ClassLessons
from minewise.web.server import Server
from minewise.web.site import Files, Site, export_site

# From the fixed part of the palette, which a terminal's theme leaves alone.
_WHITE_ON_BLACK, _PLAIN = "\033[38;5;231;48;5;16m", "\033[0m"
_ON_WHITE, _ON_BLACK = "\033[48;5;231m", "\033[48;5;16m"


def run(args: argparse.Namespace) -> int:
    lessons = _checked(Path(args.lessons)) if args.lessons else None
    site = Site(Path(args.runtime) if args.runtime else None)
    files = site.files(lessons.files if lessons else None)
    if lessons:
        given = tr_n("Every tablet gets {n} lesson.", "Every tablet gets {n} lessons.", len(lessons.files))
        print(given, file=sys.stderr)
    if args.export:
        export_site(files, Path(args.export))
        print(args.export)
        return 0
    host = args.host or "127.0.0.1"
    try:
        server = Server(files, host, args.port, partial(_with_corrections, site, lessons))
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


def _checked(folder: Path) -> ClassLessons:
    lessons = ClassLessons(folder)
    if faults := lessons.read():
        print(*(f"FAIL  {fault}" for fault in faults), sep="\n", file=sys.stderr)
        raise InputError(tr("{file}: mend or remove those lessons, then try again", file=folder))
    return lessons


def _with_corrections(site: Site, lessons: ClassLessons | None) -> Files:
    if not lessons:
        return {}
    before = lessons.files
    for fault in lessons.read():
        print(tr("Not given to the tablets: {fault}", fault=fault), file=sys.stderr, flush=True)
    return {} if lessons.files == before else site.files(lessons.files)


def _show_addresses(server: Server) -> None:
    addresses = server.addresses()
    print(*addresses, sep="\n")
    if server.is_local:
        advice = tr(
            "Only this computer can open that. For tablets on your network, add --host 0.0.0.0. Ctrl+C stops."
        )
    else:
        advice = tr(
            "Scan the code with a tablet on the same network. "
            "If the firewall asks, allow Python. Ctrl+C stops."
        )
        _show_qr_code(addresses[0])
    sys.stdout.flush()
    print(advice, file=sys.stderr, flush=True)


def _show_qr_code(address: str) -> None:
    """Black on white in any terminal, since some cameras refuse an inverted code."""
    code = segno.make(address, micro=False)
    if sys.platform == "win32":
        code.terminal()  # Through the console's own colours: an old one prints escapes as they are.
    elif "█▀▄".encode(sys.stdout.encoding or "ascii", "replace") != b"???":
        code.terminal(drawn := io.StringIO(), compact=True)
        print(*(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in drawn.getvalue().splitlines()), sep="\n")
    else:
        for row in code.matrix_iter():
            print(*(f"{_ON_BLACK if dark else _ON_WHITE}  " for dark in row), _PLAIN, sep="")
