"""Win a game by finger in Firefox, drag and pinch another, reload, and continue.

It needs Debian's firefox-esr and xvfb, the runtime of tools/build_runtime.py, and geckodriver on the PATH:

    micromamba create --yes --channel conda-forge --prefix "$PWD/build/gecko" geckodriver
    PATH="$PWD/build/gecko/bin:$PATH" uv run tools/firefox.py
"""

import shutil
import sys

from selenium.webdriver import FirefoxOptions

from build_runtime import RUNTIME
from minewise.web.site import build_site
from tablet import serving, what_is_missing
from webdriver_tab import driven, tour

# geckodriver switches off telemetry and updates. With no DNS, nothing else can leave this computer either.
_PREFERENCES: dict[str, str | bool] = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "layout.css.devPixelsPerPx": "2",
}


def main() -> None:
    if missing := what_is_missing("firefox-esr", "geckodriver", "Xvfb"):
        sys.exit(missing)
    options = FirefoxOptions()
    options.binary_location = str(shutil.which("firefox-esr"))
    for name, value in _PREFERENCES.items():
        options.set_preference(name, value)
    browser = driven(
        lambda port: ["geckodriver", f"--port={port}", "--websocket-port=0", "--log=error"], options
    )
    with serving(build_site(RUNTIME)) as server, browser as tab:
        tour(tab, server.addresses()[0])
        version = tab.driver.capabilities["browserVersion"]
    print(f"Firefox {version}: won a game, dragged and pinched another, reloaded and continued.")


if __name__ == "__main__":
    main()
