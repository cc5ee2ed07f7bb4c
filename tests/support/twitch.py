"""A stand-in for Twitch's chat on loopback, written from Twitch's description of its protocol."""

import contextlib
import itertools
import ssl

import trustme
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

HOST = "irc-ws.chat.twitch.tv"
UNKNOWN, SUSPENDED = "no_such_channel", "suspended_channel"


class Twitch:
    port = 0

    def __init__(self):
        self.heard = []
        self._joined = {}  # each socket's channel
        self._ids = itertools.count()

    def readers(self, channel):
        return [socket for socket, joined in self._joined.items() if joined == channel]

    def line(self, channel, user, text):
        tags = f"@display-name=Viewer;id=line-{next(self._ids)};mod=0;user-id={user}"
        return f"{tags} :viewer!viewer@viewer.tmi.twitch.tv PRIVMSG #{channel} :{text}"

    async def say(self, channel, texts):
        """`texts` has a line for each user's id."""
        await self.send(channel, *(self.line(channel, *said) for said in texts.items()))

    async def send(self, channel, *lines):
        """All in one frame."""
        for socket in self.readers(channel):
            await socket.send("".join(f"{line}\r\n" for line in lines))

    async def talk_to(self, socket):
        with contextlib.suppress(ConnectionClosed):
            async for line in socket:
                self.heard.append(line)
                if answer := self._answer(socket, *line.split(" ", 1)):
                    await socket.send(f"{answer}\r\n")
        self._joined.pop(socket, None)

    def _answer(self, socket, command, rest):
        if command == "NICK":
            return f":tmi.twitch.tv 001 {rest} :Welcome"
        if command == "PING":
            return f":tmi.twitch.tv PONG tmi.twitch.tv {rest}"
        if command != "JOIN" or rest == f"#{UNKNOWN}":
            return None
        if rest == f"#{SUSPENDED}":
            return f"@msg-id=msg_channel_suspended :tmi.twitch.tv NOTICE {rest} :Suspended."
        self._joined[socket] = rest.removeprefix("#")
        return f"@room-id=1;slow=0 :tmi.twitch.tv ROOMSTATE {rest}"


@contextlib.asynccontextmanager
async def stand_in():
    twitch, tls = Twitch(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(HOST).configure_cert(tls)
    async with serve(twitch.talk_to, "127.0.0.1", 0, ssl=tls) as server:
        twitch.port = server.sockets[0].getsockname()[1]
        yield twitch
