"""The Chromium that the tests, the screenshots and the benchmark drive."""

import contextlib
import os

from playwright.async_api import async_playwright

from tests.support.fonts import WIDEST, only_fonts
from tests.support.needs import program

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# A name for loopback that Chromium does not treat as secure, as on a LAN.
PLAIN_HOST = "cosweep.test"

# The address bar's pop-ups cost each window a process. This list replaces Playwright's own, so it
# repeats the part of that which matters here.
_UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("AimEnabled", "DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable"),
    *("HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch"),
]
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--disable-gpu",  # emulating one is slower than having none
    "--no-proxy-server",
    f"--disable-features={','.join(_UNWANTED)}",
]


@contextlib.asynccontextmanager
async def launch(font=WIDEST, stand_ins=None):
    """`stand_ins` has a port on loopback for a host's name. No other name but ours resolves."""
    rules = [f"MAP {host} 127.0.0.1:{port}" for host, port in (stand_ins or {}).items()]
    rules += [f"MAP {PLAIN_HOST} 127.0.0.1", "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    flags = [*_FLAGS, f"--host-resolver-rules={', '.join(rules)}"]
    path = program(
        os.environ.get("COSWEEP_CHROMIUM") or "chromium",
        "run scripts/test, or set COSWEEP_CHROMIUM to Chrome's path",
    )
    with only_fonts(font) as fonts:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=path, args=flags, env=os.environ | fonts
            )
            try:
                yield browser
            finally:
                await browser.close()
