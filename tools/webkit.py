"""WebKitGTK, which shares its engine with Safari on an iPad, for the browser tests."""

from contextlib import AbstractContextManager
from pathlib import Path

from selenium.webdriver import WebKitGTKOptions

from webdriver_tab import WebDriverTab, driven

NEEDS = ("WebKitWebDriver", "dbus-run-session", "Xvfb")


def webkit() -> AbstractContextManager[WebDriverTab]:
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return driven(
        lambda port: ["dbus-run-session", "--", "WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"],
        options,
        GDK_SCALE="2",
        LIBGL_ALWAYS_SOFTWARE="1",
        NO_AT_BRIDGE="1",
    )
