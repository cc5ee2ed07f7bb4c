"""The greedy visitor's process."""

import asyncio
import os
import threading
import traceback

from tests.benchmarks.abuse import cases, floods
from tests.benchmarks.abuse.clients import VisitFrom

CASES = {case.__name__.replace("_", "-"): case for case in (*cases.CASES, *floods.CASES)}
GREEDY = "127.0.0.2"


def be_greedy(name, port, redis_url, seconds, ready):
    """Runs a case, in a process of its own."""

    async def run():
        case = CASES[name](VisitFrom(port, GREEDY), redis_url)
        await anext(case)
        ready.set()
        # From a thread, since a case may never yield, and its sockets are slow to close politely.
        threading.Timer(seconds, os._exit, [0]).start()
        try:
            await anext(case, None)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        await asyncio.Event().wait()

    asyncio.run(run())
