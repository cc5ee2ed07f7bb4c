"""A watcher's wait for a seat."""

import asyncio

from cosweep import protocol
from cosweep.client.channel import Channel
from cosweep.client.errors import Refused


async def wait_for_seat(channel: Channel, name: str) -> None:
    """Knock until the host answers. Being cancelled leaves the queue."""
    if channel.welcome.role != "watcher":
        raise Refused("forbidden", "You have a seat already.")
    if channel.listener:
        raise Refused("forbidden", "You are asking for a seat already.")
    await channel.wait_connected()
    events: asyncio.Queue[protocol.ServerMessage | None] = asyncio.Queue()

    def listen(message: protocol.ServerMessage | None) -> None:
        if message is None or isinstance(message, protocol.Declined | protocol.Queued):
            events.put_nowait(message)

    channel.listener = listen
    events.put_nowait(None)
    try:
        while True:
            event = await events.get()
            if channel.closed:
                raise channel.closed.with_traceback(None)
            if channel.welcome.role != "watcher":
                return
            if event is None:  # a knock lasts only as long as its connection
                await channel.signal(protocol.Knock(name))
            elif isinstance(event, protocol.Declined):
                raise Refused("declined", "The host did not give you a seat.")
            elif isinstance(event, protocol.Queued) and event.place is None:
                raise Refused("forbidden", event.reason or "This game takes no knocks.")
    except asyncio.CancelledError:
        await channel.signal(protocol.Knock(name, on=False))
        raise
    finally:
        channel.listener = None
        channel.board.queue_place = None
