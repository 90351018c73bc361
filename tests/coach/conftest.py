from operator import itemgetter

import pytest

from minewise.storage.disk import Disk
from minewise.storage.progress import Progress


class Calendar:
    now = 1_800_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def calendar():
    return Calendar()


@pytest.fixture
def progress(tmp_path, calendar):
    return Progress(Disk(tmp_path / "progress"), calendar)


@pytest.fixture(
    params=[("mouse", (1280, 800)), ("keyboard", (800, 1280)), ("touch", (480, 640))], ids=itemgetter(0)
)
def player(request, launch):
    """The game, to be driven by one device alone."""
    device, size = request.param
    return launch(size=size, device=device)
