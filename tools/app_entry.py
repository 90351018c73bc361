"""Where the desktop app starts."""

import io
import sys

from minewise.cli import main
from minewise.storage.formats import binary_child

# A Windows app has no console.
sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()

if sys.argv[1:2] == [binary_child.FROZEN_FLAG]:
    binary_child.main(*sys.argv[2:])
else:
    sys.exit(main())
