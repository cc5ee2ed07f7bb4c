"""Reading a visitor's board file, within their address's shares."""

import asyncio

from cosweep.formats import BoardFile, read_board
from cosweep.runtime import costs
from cosweep.runtime.services import Services

# On a thread, the reader's longest steps would stop the event loop, since they hold the GIL.
MAX_THREAD_BYTES = 128 * 1024


async def read_board_for(services: Services, address: str, data: bytes | str) -> BoardFile:
    """Raises `BadBoardFile` or `RateLimited`. A long file is one of the solver's jobs."""
    if len(data) > MAX_THREAD_BYTES:
        return await services.solver.run(address, read_board, data)
    lines = data.count("\n") if isinstance(data, str) else data.count(b"\n")
    await services.quotas.spend(address, costs.board_file(len(data), lines))
    return await asyncio.to_thread(read_board, data)
