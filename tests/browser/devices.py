"""Input devices whose events carry given times."""

import time


class Fingers:
    """Real touches. Their times are given, so a slow machine does not change their meaning."""

    def __init__(self, session):
        self._session = session
        self._time = time.time()

    @classmethod
    async def on(cls, tab):
        await tab.settled()
        return cls(await tab.page.context.new_cdp_session(tab.page))

    async def __call__(self, kind, *spots, after=0.02):
        self._time += after
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(spots)]
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": self._time}
        await self._session.send("Input.dispatchTouchEvent", event)


class Pointer(Fingers):
    """A mouse or a pen, with its times given in the same way."""

    async def __call__(self, kind, spot, *, after=0.02, button="left", device="mouse"):
        self._time += after
        held = 0 if kind == "Released" else {"left": 1, "right": 2}[button]
        event = {"type": f"mouse{kind}", "x": spot[0], "y": spot[1], "timestamp": self._time}
        event |= {"button": button, "buttons": held, "clickCount": 1, "pointerType": device}
        await self._session.send("Input.dispatchMouseEvent", event)
