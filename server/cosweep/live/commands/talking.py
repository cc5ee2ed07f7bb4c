"""Chat and reactions."""

from cosweep import protocol
from cosweep.core.sentences import sentence
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.chat import Chat
from cosweep.live.features.reactions import Reactions
from cosweep.live.room import Room
from cosweep.protocol import MAX_CHAT_TEXT, BadMessage
from cosweep.runtime.names import clean_text


async def say(room: Room, connection: Connection, command: protocol.Say) -> None:
    if len(command.text) > MAX_CHAT_TEXT or not (text := clean_text(command.text, MAX_CHAT_TEXT)):
        raise BadMessage(
            sentence(
                "A line needs 1 to {most} characters, one of them visible.", most=MAX_CHAT_TEXT
            )
        )
    await room.feature(Chat).add(connection, text)


def react(room: Room, connection: Connection, signal: protocol.React) -> None:
    room.feature(Reactions).add(connection.player, signal.emoji)
