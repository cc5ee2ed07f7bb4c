"""Reading the lobby a page at a time.

Games change places with every move, so no position in that order could promise that none repeats
or goes missing. A cursor therefore holds a checksum of each game shown so far, and a page is the
latest of the rest.
"""

import base64
import re
import struct
import zlib

import msgspec

from cosweep.protocol import Listing, Lobby
from cosweep.protocol.errors import BadMessage
from cosweep.runtime import clock
from cosweep.store import Store

PAGE = 50
# More than the lobby holds, as games come and go; few enough for a proxy's 8 KiB request line.
_MAX_SHOWN = 1200
_CURSOR = re.compile(r"c((?:[\w-]{4}){0,1600}(?:[\w-]{2,3})?)", re.ASCII)
# Actors renew a listing more often than this while anyone is there, so an older one counts nobody.
_HEAD_COUNT_MILLISECONDS = 15_000


async def read_lobby(store: Store, after: str) -> Lobby:
    """`after` is a cursor, or the number of games to skip, as the first release's `next` was."""
    by_number = re.fullmatch(r"[0-9]{1,9}", after)
    shown = [] if by_number else _read_cursor(after)
    games = await store.lobby.games()
    if by_number:
        shown, games = [*map(_checksum, games[: int(after)])], games[int(after) :]
    else:
        seen = set(shown)
        games = [game for game in games if _checksum(game) not in seen]

    found: dict[str, bytes] = {}
    while games and (wanted := PAGE + 1 - len(found)):
        found |= await store.lobby.listings(games[:wanted])
        del games[:wanted]
    page = list(found)[:PAGE]
    shown += map(_checksum, page)
    more = len(found) > PAGE and len(shown) < _MAX_SHOWN
    return Lobby([_read_listing(found[game]) for game in page], _cursor(shown) if more else None)


def _read_listing(data: bytes) -> Listing:
    listing = msgspec.json.decode(data, type=Listing)
    if abs(clock.now() - listing.updated_at) > _HEAD_COUNT_MILLISECONDS:
        listing.players = listing.watchers = 0
    return listing


def _checksum(game: str) -> int:
    return zlib.crc32(game.encode())


def _cursor(shown: list[int]) -> str:
    packed = struct.pack(f">{len(shown)}I", *shown)
    return "c" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _read_cursor(text: str) -> list[int]:
    match = _CURSOR.fullmatch(text)
    packed = base64.urlsafe_b64decode(match[1] + "==") if match else b""
    if not packed or len(packed) % 4:
        raise BadMessage("after must be the `next` of an earlier page.")
    return [checksum for (checksum,) in struct.iter_unpack(">I", packed)]
