"""The command line. Only the commands that open a window or a picture load pygame."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from minewise.base.errors import InputError
from minewise.base.version import __version__
from minewise.engine.levels import LEVELS, MAX_NUMBER, Level

_WINDOWED = (None, "play", "lesson", "open")


def _level(text: str) -> Level:
    try:
        return Level.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _whole_number(text: str, most: int) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= len(str(most)) and int(text) <= most):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from 0 to {most}")
    return int(text)


def _player(text: str) -> str:
    from minewise.storage.players import MAX_NAME, tidy_name

    if len(text) > MAX_NAME:
        raise argparse.ArgumentTypeError(f"a name can have at most {MAX_NAME:,} characters")
    if name := tidy_name(text):
        return name
    raise argparse.ArgumentTypeError("a name cannot be blank")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minewise",
        description="A Minesweeper that teaches. With no command, it opens the menu.",
        epilog="Player data goes to the platform's usual folder, or to MINEWISE_HOME where that is set.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"minewise {__version__}")
    whose = "the player, who is added if a window opens (default: who last played)"
    parser.add_argument("--player", type=_player, metavar="NAME", help=whose)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=f"{does.capitalize()}.", allow_abbrev=False)
        if name in (*_WINDOWED, "records"):
            added.add_argument(
                "--player", type=_player, default=argparse.SUPPRESS, metavar="NAME", help=whose
            )
        return added

    play = command("play", "go straight to a board")
    levels = "beginner (the default), intermediate, expert or ROWSxCOLS/MINES"
    play.add_argument("--level", type=_level, default=LEVELS["beginner"], help=levels)
    play.add_argument(
        "--board", type=lambda text: _whole_number(text, MAX_NUMBER), metavar="N", help="its number"
    )
    logic = play.add_mutually_exclusive_group()
    logic.add_argument("--no-guess", action="store_true", help="a board that needs no guess")
    logic.add_argument("--fair", action="store_true", help="a forced guess is safe, and any other is a mine")
    play.add_argument("--practice", action="store_true", help="leave the records and the saved game alone")

    command("lesson", "open a lesson").add_argument("lesson", metavar="ID_OR_FILE")
    command("open", "open a board, position, replay or share code").add_argument(
        "source", metavar="FILE_OR_CODE"
    )
    check = command("check", "prove lessons sound")
    check.add_argument("files", nargs="*", metavar="FILE", help="by default, all the lessons that ship")
    for name, does in (
        ("analyze", "print a position's hint and odds"),
        ("review", "print a replay's review"),
    ):
        reader = command(name, does)
        reader.add_argument("file", metavar="FILE")
        reader.add_argument("--json", action="store_true", help="as JSON")

    read = command("read", "print the position in a screenshot")
    read.add_argument("image", metavar="IMAGE")
    read.add_argument("--json", action="store_true", help="as JSON")

    records = command("records", "print the records")
    progress = command("progress", "print each player's stars, tests passed and weakest skill")
    sources = "progress reports, exports, or folders of them (default: this device's players)"
    progress.add_argument("files", nargs="*", metavar="FILE", help=sources)
    for table in (records, progress):
        table.add_argument("--output", metavar="FILE", help="write it to this file, in UTF-8")
        form = table.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="as JSON")
        form.add_argument("--csv", action="store_true", help="for a spreadsheet")

    serve = command("serve", "serve the game to tablets, or write it as a static site")
    serve.add_argument(
        "--host", metavar="H", help="0.0.0.0 opens it to the local network (default: loopback)"
    )
    serve.add_argument("--port", type=lambda text: _whole_number(text, 65535), default=8642, metavar="P")
    serve.add_argument("--runtime", metavar="DIR", help="use and bundle a local Pyodide runtime")
    serve.add_argument("--lessons", metavar="DIR", help="check these lessons, and give them to every tablet")
    serve.add_argument("--export", metavar="DIR", help="write a static site there instead")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    args = _parser().parse_args(argv)
    module = import_module(f"minewise.commands.{'window' if args.command in _WINDOWED else args.command}")
    try:
        status: int = module.run(args)
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        print(f"minewise: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would otherwise complain at exit.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
