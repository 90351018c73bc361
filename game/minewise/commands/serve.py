"""`minewise serve`: the game for tablets, served from here or written as a static site."""

import argparse
import contextlib
import errno
import io
import sys
from pathlib import Path

import segno

from minewise.base.errors import InputError
from minewise.base.i18n import tr, tr_n
from minewise.web.class_lessons import ClassLessons
from minewise.web.server import Server
from minewise.web.site import Files, Site, export_site

# These colours are from the fixed part of the palette, which a terminal's theme leaves alone.
_WHITE_ON_BLACK, _PLAIN = "\033[38;5;231;48;5;16m", "\033[0m"
_WINDOWS_STDOUT, _WINDOWS_ANSI_MODE = -11, 0b111


def run(args: argparse.Namespace) -> int:
    lessons = _checked(Path(args.lessons), args.export) if args.lessons else None
    site = Site(Path(args.runtime) if args.runtime else None)
    files = site.files(lessons.files if lessons else None)
    if lessons:
        _say_how_many(lessons)
    if args.export:
        export_site(files, Path(args.export))
        print(args.export)
        return 0
    host = args.host or "127.0.0.1"
    try:
        server = Server(files, host, args.port, _Corrections(site, lessons).take if lessons else dict)
    except (OSError, TypeError) as error:
        raise InputError(_why_not_served(error, host, args.port)) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        _show_addresses(server)
        server.serve_forever()
    return 0


def _checked(folder: Path, export: str | None) -> ClassLessons:
    lessons = ClassLessons(folder)
    if faults := lessons.read():
        print(*(f"FAIL  {fault}" for fault in faults), sep="\n", file=sys.stderr)
        raise InputError(tr("{file}: mend or remove those lessons, then try again", file=folder))
    if export and folder.resolve().is_relative_to(Path(export).resolve()):
        problem = tr("{file}: your own files would be published with the site; export to another folder")
        raise InputError(problem.format(file=folder))
    return lessons


class _Corrections:
    """Reads the teacher's folder again at each visit, and warns of each new fault."""

    def __init__(self, site: Site, lessons: ClassLessons) -> None:
        self._site, self._lessons = site, lessons
        self._warnings: list[str] = []

    def take(self) -> Files:
        """The site's new files, or none if no lesson has changed."""
        before = self._lessons.files
        try:
            warnings = [
                tr("Not given to the tablets: {fault}", fault=fault) for fault in self._lessons.read()
            ]
        except InputError as error:
            warnings = [tr("Warning: {fault}. The tablets get the lessons as they last were.", fault=error)]
        for warning in warnings:
            if warning not in self._warnings:
                print(warning, file=sys.stderr, flush=True)
        self._warnings, files = warnings, self._lessons.files
        if len(files) != len(before):
            _say_how_many(self._lessons)
        return {} if files == before else self._site.files(files)


def _say_how_many(lessons: ClassLessons) -> None:
    given = tr_n("Every tablet gets {n} lesson.", "Every tablet gets {n} lessons.", len(lessons.files))
    print(given, file=sys.stderr, flush=True)


def _why_not_served(error: Exception, host: str, port: int) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return tr(
            "port {port} is in use. Stop the other server (Ctrl+C in its window), then try again."
            " On another --port every tablet would start empty, as browsers keep games for one address only.",
            port=port,
        )
    return tr(
        "cannot serve on {host}, port {port} ({cause}); try another --host or --port",
        host=host,
        port=port,
        cause=getattr(error, "strerror", None) or error,
    )


def _show_addresses(server: Server) -> None:
    addresses = server.addresses()
    print(addresses[0])  # A program that starts the server reads this first line.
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
        print(*addresses, sep="\n")
    sys.stdout.flush()
    print(advice, file=sys.stderr, flush=True)


def _show_qr_code(address: str) -> None:
    """Print a QR code, black on white in any terminal, since some cameras refuse an inverted one."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleMode(windll.kernel32.GetStdHandle(_WINDOWS_STDOUT), _WINDOWS_ANSI_MODE)
    segno.make(address, micro=False).terminal(drawn := io.StringIO(), compact=True)
    print(*(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in drawn.getvalue().splitlines()), sep="\n")
