"""Checks the overlay in a Chromium no newer than OBS's 127: the 122 that Qt 6.8 carries.

uv run --with PySide6==6.8.3 python -m tests.browser.old_chromium [SCREENSHOT.png]
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtWebEngineCore import QWebEnginePage, qWebEngineChromiumVersion
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

from cosweep.client import create, join
from tests.browser.boards import LAYOUT
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

OBS_CHROMIUM = 127
SWITCHES = "?overlay&gauges&rulers&points&names&votes&qr&theme=dark"
CHECKS = {
    "the board is drawn": "document.querySelector('#overlay #board').dataset.view",
    "the page is transparent": "getComputedStyle(document.body).backgroundColor.endsWith(', 0)')",
    "plates are styled": "getComputedStyle(document.querySelector('.plate')).borderRadius > '1'",
    "the board has its room": "document.querySelector('#board').clientHeight > innerHeight / 2",
    "the gauges read true": "document.body.innerText.includes('81% swept')",
    "the points are named": "document.body.innerText.includes('Otter')",
    "the ballot counts down": "document.body.innerText.includes('The crowd will dig E2')",
    "chat is told what to type": "document.body.innerText.includes('In chat, type')",
    "the QR code is there": "document.querySelector('#overlay-qr svg').clientWidth > 0",
}


class Page(QWebEnginePage):
    def __init__(self, view):
        super().__init__(view)
        self.errors = []

    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == QWebEnginePage.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
            self.errors.append(message)

    async def holds(self, condition):
        answers = []
        script = f"try {{ Boolean({condition}) }} catch {{ false }}"
        self.runJavaScript(script, 0, answers.append)
        await eventually(lambda: QApplication.processEvents() or answers)
        return answers[0]


async def check(server, view):
    game = await create(server.url, layout=LAYOUT, lives=3, audience="play", vote_seconds=60)
    async with join(game.host_url, name="Otter") as host:
        await host.reveal(0, 0)
        await host.point(3, 5)
        await host.vote(1, 4, voter="chat")
        view.setPage(page := Page(view))
        view.load(QUrl(game.watch_url + SWITCHES))
        for name, condition in CHECKS.items():
            await eventually(lambda condition=condition: page.holds(condition), name)
            print("ok:", name)
        for _ in range(50):  # a few frames of the ring, any of which could throw
            await page.holds("true")
        assert not page.errors, page.errors
        if len(sys.argv) > 1:
            view.grab().save(sys.argv[1])


def main():
    version = qWebEngineChromiumVersion()
    if int(version.split(".")[0]) > OBS_CHROMIUM:
        sys.exit(f"This Qt has Chromium {version}, which is newer than OBS's.")
    print("Chromium", version)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QTWEBENGINE_CHROMIUM_FLAGS", "--disable-gpu --no-sandbox")
    application = QApplication([])
    view = QWebEngineView()
    view.resize(1280, 720)
    view.show()
    with tempfile.TemporaryDirectory() as folder, Cosweep(Path(folder)) as server:
        asyncio.run(check(server, view))
    application.quit()


if __name__ == "__main__":
    main()
