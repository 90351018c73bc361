import os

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


@pytest.fixture
def new_tab(browser):
    """A blank tab on a new device. Unless a test says otherwise, nothing may go wrong in it."""
    tabs = []

    def new(size=tablet.SIDEWAYS, **options):
        device = tablet.new_device(browser, size, **{"service_workers": "block"} | options)
        tabs.append(tablet.Tablet(device.new_page()))
        return tabs[-1]

    yield new
    for tab in tabs:
        tab.share_bytecode()
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
