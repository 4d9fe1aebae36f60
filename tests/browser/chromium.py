"""Find a Chromium, and start it so that it can reach this machine only."""

import os
import shutil
import subprocess
import sys
from functools import cache

from playwright.sync_api import Error

from tests.browser.screens import HOST

_WITHOUT = (
    # Chromium draws its own toolbar in web pages, which costs a second for each device.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # This list replaces Playwright's own, so these come from there.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "SuppressFullscreenFromUnfocusedView"),
    *("LensOverlay", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AimEnabled", "PreconnectToSearch"),
)
FLAGS = [
    f"--disable-features={','.join(_WITHOUT)}",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",  # Without one, emulating it takes more time than the pages do.
]


@cache
def _download_chromium():
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(command, capture_output=True, timeout=300)
    except subprocess.TimeoutExpired:
        return


def launch(playwright):
    names = [os.environ.get("SHUFFLEUP_TEST_BROWSER", "chromium"), "chromium-browser"]
    on_path = [{"executable_path": path} for path in map(shutil.which, names) if path]
    for choice in [*on_path, {}, {"channel": "chrome"}, {"channel": "msedge"}, None]:
        if choice is None:
            _download_chromium()
        try:
            return playwright.chromium.launch(args=FLAGS, **(choice or {}))
        except Error:
            continue
    return None
