"""Starts Firefox and WebKit under Selenium. Playwright drives only its own builds of them."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains

from tests.engines.window import Window
from tests.support.fonts import only_fonts
from tests.support.needs import missing, program
from tests.support.waiting import PATIENCE

WIDTH, HEIGHT = 1280, 900
_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}  # the tests name no hosts


@contextlib.contextmanager
def firefox(folder):
    how = "run scripts/test, or install Firefox and geckodriver"
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox", how)
    options.add_argument("--headless")
    for name, value in _OFFLINE.items():
        options.set_preference(name, value)
    with _environment(folder) as env:
        # Given the driver's path, Selenium downloads nothing.
        service = webdriver.FirefoxService(program("geckodriver", how), env=env)
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Window(driver, lambda: ActionChains(driver, 0).context_click().perform())


@contextlib.contextmanager
def webkit(folder):
    how = "run scripts/test, or apt install webkit2gtk-driver xvfb xdotool"
    executable, xvfb, xdotool = (program(n, how) for n in ("WebKitWebDriver", "Xvfb", "xdotool"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _mini_browser() or missing(f"MiniBrowser was not found: {how}")
    options.add_argument("--automation")
    with _display(xvfb) as display, _environment(folder) as env:
        env |= {"DISPLAY": display, "GDK_BACKEND": "x11"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # emulating a GPU is slower than having none

        def right_click():
            # WebKit's driver never releases the right button, so the X server presses it.
            x, y = driver.execute_script("return window.lastPointer")
            move = ["mousemove", str(round(x)), str(round(y))]
            subprocess.run([xdotool, *move, "click", "3"], env=env, check=True, timeout=PATIENCE)

        service = webdriver.WebKitGTKService(executable, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Window(driver, right_click)


def _mini_browser():
    folders = ("lib/*/webkit2gtk-*", "libexec/webkit2gtk-*")
    found = (path for folder in folders for path in Path("/usr").glob(f"{folder}/MiniBrowser"))
    return next(map(str, found), None)


@contextlib.contextmanager
def _environment(folder):
    """Chooses the browser's fonts, and keeps its caches out of the user's home."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
    with only_fonts() as fonts:
        yield inherited | fonts | {"HOME": str(folder)}


@contextlib.contextmanager
def _display(xvfb):
    """A virtual screen, on a number that Xvfb finds free."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
