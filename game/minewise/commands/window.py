"""The commands that open the window. Their input is checked first, so a bad file opens nothing."""

import argparse
import gc
import os
import sys

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.levels import NumberedBoard
from minewise.scenes.shared.routes import LessonRoute, PlayRoute, PracticeRoute, Route
from minewise.session.session import fresh_number
from minewise.storage.disk import default_home

_SCREENLESS = ("offscreen", "dummy")


def run(args: argparse.Namespace) -> int:
    gc.disable()  # Importing makes many objects and no garbage.
    try:
        import pygame

        from minewise.app import App
    finally:
        gc.freeze()  # Without this, each later collection would go through all of those objects.
        gc.enable()

    found = None
    if args.command == "open":
        from minewise.scenes.opening import typed_destination

        found = typed_destination(args.source)
        for note in found.notes:
            print(InputError(note), file=sys.stderr, flush=True)
    route = found.route if found else _checked_lesson(args)
    try:
        pygame.display.init()
        # With no display, SDL would run on unseen.
        if pygame.display.get_driver() in _SCREENLESS and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error(tr("there is no display"))
        app = App(default_home(), player=args.player)
    except pygame.error as error:
        raise InputError(tr("The window cannot be opened: {cause}.", cause=error)) from None
    if found and (refusal := found.refusal(app.services)):
        app.close()
        raise InputError(refusal)
    for note in found.notes if found else ():
        app.services.notice(note)
    if args.command == "play":
        number = fresh_number() if args.board is None else args.board
        opening_move = app.services.settings.opening_move
        board = NumberedBoard(args.level, number, opening_move, args.no_guess, fair=args.fair)
        route = PracticeRoute(board) if args.practice else PlayRoute(board, known=args.board is not None)
    if route:
        app.scenes.go(route)
    app.run()
    return 0


def _checked_lesson(args: argparse.Namespace) -> Route | None:
    if args.command == "lesson":
        from minewise.coach.lessons.catalogue import find

        if fault := find(args.lesson, default_home() / "lessons").fault:
            raise InputError(fault)
        return LessonRoute(args.lesson)
    return None
