"""Other people's test data, which may be absent. The header of a test run says whether it was found.

It is the folder that `MINEWISE_TEST_DATA` names, or else `shared/data` in a folder above the checkout.
"""

import json
import os
from pathlib import Path

import pytest

_PLACES = [folder / "shared" / "data" for folder in Path(__file__).resolve().parents[2:]]
_NAMED = os.environ.get("MINEWISE_TEST_DATA")
DATA = Path(_NAMED) if _NAMED else next((place for place in _PLACES if place.is_dir()), _PLACES[0])
PRESENT = bool(_NAMED) or DATA.is_dir()
needs_shared = pytest.mark.skipif(not PRESENT, reason="the shared test data was not found")


def read_jsonl(name):
    """Where the data is present, a missing file is an error, so that no test passes on nothing."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines() if PRESENT else []
    return [json.loads(line) for line in lines]
