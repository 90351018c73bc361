import os
from collections import defaultdict

import pytest

import tablet
from build_runtime import RUNTIME
from minewise.web.site import build_site


@pytest.fixture(scope="session")
def browser():
    if missing := tablet.what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with tablet.chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def local_site(browser):
    return build_site(RUNTIME)


@pytest.fixture(scope="session")
def address(local_site):
    with tablet.serving(local_site) as server:
        yield server.addresses()[0]


@pytest.fixture(scope="session")
def spare_devices():
    """Those that earlier tests have finished with, by their options."""
    return defaultdict(list)


@pytest.fixture
def new_tab(browser, spare_devices):
    """A blank tab with no player's data. Unless a test says otherwise, nothing may go wrong in it."""
    tabs = []

    def new(size=tablet.SIDEWAYS, **options):
        ordinary = set(options) <= {"device_scale_factor"}
        spares = spare_devices[str(options)] if ordinary else None
        device = (
            spares.pop()
            if spares
            else tablet.new_device(browser, size, **{"service_workers": "block"} | options)
        )
        tab = tablet.Tablet(device.new_page())
        tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        tabs.append((tab, spares))
        return tab

    yield new
    for tab, spares in tabs:
        tab.share_bytecode()
        if spares is None:
            tab.page.context.close()
        else:
            tablet.wipe(tab.page.context)
            spares.append(tab.page.context)
    assert [error for tab, _ in tabs for error in tab.errors] == []
