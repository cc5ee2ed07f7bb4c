"""Reading the lobby a page at a time.

Games change places with every move, so no position in that order could promise that none repeats
or goes missing. A cursor therefore holds a checksum of each game shown so far, and a page is the
first of the rest: those with people in them, and then the latest.
"""

import base64
import re
import struct
import zlib
from collections.abc import Awaitable, Callable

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
_MAX_SEARCHED = 5 * PAGE  # for people, among the latest games


async def read_lobby(
    store: Store, after: str, pay_for_page: Callable[[], Awaitable[None]]
) -> Lobby:
    """`after` is a cursor, or the number of games to skip, as the first release's `next` was.

    `pay_for_page` is awaited before each further page of listings that is searched for people.
    """
    by_number = re.fullmatch(r"[0-9]{1,9}", after)
    shown = [] if by_number else _read_cursor(after)
    games = await store.lobby.games()
    read = await _read_recent(store, games, pay_for_page)
    games.sort(key=lambda game: not (game in read and read[game].players))
    if by_number:
        shown, games = [*map(_checksum, games[: int(after)])], games[int(after) :]
    else:
        seen = set(shown)
        games = [game for game in games if _checksum(game) not in seen]

    found: dict[str, Listing] = {}
    while games and (wanted := PAGE + 1 - len(found)):
        read |= await _read_listings(store, [game for game in games[:wanted] if game not in read])
        found |= {game: read[game] for game in games[:wanted] if game in read}
        del games[:wanted]
    page = list(found)[:PAGE]
    shown += map(_checksum, page)
    more = len(found) > PAGE and len(shown) < _MAX_SHOWN
    return Lobby([found[game] for game in page], _cursor(shown) if more else None)


async def _read_recent(
    store: Store, games: list[str], pay_for_page: Callable[[], Awaitable[None]]
) -> dict[str, Listing]:
    """The listings that may count people. Being renewed keeps those at the front of `games`."""
    read: dict[str, Listing] = {}
    for start in range(0, min(len(games), _MAX_SEARCHED), PAGE):
        if start:
            await pay_for_page()
        read |= await _read_listings(store, games[start : start + PAGE])
        if any(map(_is_old, read.values())):
            break
    return read


async def _read_listings(store: Store, games: list[str]) -> dict[str, Listing]:
    stored = await store.lobby.listings(games)
    listings = {game: msgspec.json.decode(data, type=Listing) for game, data in stored.items()}
    for listing in filter(_is_old, listings.values()):
        listing.players, listing.watchers, listing.host_online = 0, 0, False
    return listings


def _is_old(listing: Listing) -> bool:
    return abs(clock.now() - listing.updated_at) > _HEAD_COUNT_MILLISECONDS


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
