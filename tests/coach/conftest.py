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
