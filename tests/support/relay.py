"""A loopback relay in front of a Redis, which loses or delays what a test tells it to."""

import asyncio
import contextlib

import hiredis

from cosweep.store.redis import scripts


class Relay:
    def __init__(self, redis):
        self.replies_to_lose = 0  # each of an append that Redis has run; the connection goes too
        self.drops = lambda: False  # asked of each published message
        self.dropped = 0
        self.upload_bytes_per_second = None
        self._port = redis.port
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for client in self._links:
            client.close()
        while self._links:
            await asyncio.sleep(0)

    async def _link(self, from_client, to_client):
        self._links.add(to_client)
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._port)
        fates = []  # for each unanswered command, whether its reply is lost
        pumps = [
            asyncio.create_task(self._pass_commands(from_client, to_redis, fates)),
            asyncio.create_task(self._pass_replies(from_redis, to_client, fates)),
        ]
        await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        to_redis.close()
        to_client.close()
        self._links.remove(to_client)

    async def _pass_commands(self, source, sink, fates):
        async for command in _values(source):
            fates.append(scripts.APPEND in command[1:2])
            packed = _packed(command)
            if self.upload_bytes_per_second:
                await asyncio.sleep(len(packed) / self.upload_bytes_per_second)
            sink.write(packed)

    async def _pass_replies(self, source, sink, fates):
        async for reply in _values(source):
            if type(reply) is list and reply[:1] == [b"message"]:
                if self.drops():
                    self.dropped += 1
                    continue
            elif fates.pop(0) and self.replies_to_lose and type(reply) in (int, list):
                self.replies_to_lose -= 1
                return
            sink.write(_packed(reply))


async def _values(source):
    reader = hiredis.Reader()
    with contextlib.suppress(ConnectionError):
        while data := await source.read(1 << 16):
            reader.feed(data)
            while (value := reader.gets()) is not False:
                yield value


def _packed(value):
    match value:
        case list():
            return b"*%d\r\n%b" % (len(value), b"".join(map(_packed, value)))
        case bytes():
            return b"$%d\r\n%b\r\n" % (len(value), value)
        case int():
            return b":%d\r\n" % value
        case None:
            return b"$-1\r\n"
    return f"-{value}\r\n".encode()
