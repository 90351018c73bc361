"""The game on WebKit, the engine of every browser on an iPad."""

import os

import pytest

from build_runtime import RUNTIME
from minewise.web.site import build_site
from tablet import serving, what_is_missing
from webdriver_tab import tour
from webkit import NEEDS, webkit


# Selenium warns about an argument that it passes to itself.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_a_game_is_won_and_another_is_dragged_pinched_reloaded_and_continued():
    if missing := what_is_missing(*NEEDS):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with serving(build_site(RUNTIME)) as server, webkit() as tab:
        tour(tab, server.addresses()[0])
