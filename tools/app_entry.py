"""Where the desktop app starts.

The app has no `python` with which to start the reader of binary replays, so it starts itself with a flag.
"""

import contextlib
import io
import sys

from minewise.cli import main
from minewise.storage.formats import binary_child

# A Windows app has no console.
sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()

if sys.argv[1:2] == [binary_child.FROZEN_FLAG]:
    binary_child.main(*sys.argv[2:])
elif sys.argv[1:] or sys.stderr.isatty():
    sys.exit(main())
else:
    # After a double click nobody sees a terminal, so a refusal to start is also shown in a box.
    with contextlib.redirect_stderr(io.StringIO()) as refusal:
        status = main()
    print(refusal.getvalue(), end="", file=sys.stderr)
    if status == 1:
        import pygame

        with contextlib.suppress(pygame.error):
            pygame.display.message_box("Minewise", refusal.getvalue().removeprefix("minewise: "))
    sys.exit(status)
