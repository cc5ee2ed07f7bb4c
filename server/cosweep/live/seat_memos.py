"""What the store remembers of seats outside the log: where strangers sit, and who was removed.

An address is kept only as a keyed digest, and memos are never exported. They are written before
the entry that they go with, so no process can see that entry and miss its memo.
"""

import hmac
from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec

from cosweep.core.errors import Forbidden, RateLimited, Refusal
from cosweep.core.sentences import sentence
from cosweep.game.entries import Seat
from cosweep.live.room import Room
from cosweep.runtime import clock
from cosweep.store.retry import with_retry

MAX_REMOVALS = 500
"""A game remembers this many, the latest."""

_SEAT, _REMOVAL = "seat:", "removed:"
_SITTING_DOWN_MS = 10_000  # for this long, a memo's seat may be on its way into the log


class Removed(Forbidden):
    def __init__(self) -> None:
        super().__init__(sentence("The host removed you from this game."))


class _Memo(msgspec.Struct, array_like=True):
    at: int
    address: bytes | None  # None for a seat that was not an open one


class SeatMemos:
    """Serves one command or one batch of hellos. Seats are named by their tokens' digests."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._memos: dict[str, _Memo] = {}

    async def read(self) -> None:
        await self._update({})

    def was_removed(self, token: bytes) -> bool:
        return _name(_REMOVAL, token) in self._memos

    async def note_removal(self, seat: Seat) -> None:
        assert seat.token is not None
        await self.read()
        sat = self._memos.get(_name(_SEAT, seat.token))
        removal = _Memo(clock.now(), sat.address if sat and seat.is_open else None)
        oldest_first = sorted(self._of_kind(_REMOVAL).items(), key=lambda item: item[1].at)
        changes = dict.fromkeys(name for name, _ in oldest_first[: 1 - MAX_REMOVALS])
        await self._update(
            {**changes, _name(_SEAT, seat.token): None, _name(_REMOVAL, seat.token): removal}
        )

    async def note_addresses(self, addresses: Mapping[bytes, str]) -> dict[bytes, Refusal]:
        """Store where these open seats are, and say which of the new ones may not be taken.

        Storing comes first, so that two processes which seat one address see each other's seats.
        """
        now, limits = clock.now(), self._room.limits
        own = {_name(_SEAT, token): _Memo(now, self._digest(a)) for token, a in addresses.items()}
        await self._update(own)
        seated, barred = self._seated(), {memo.address for memo in self._bars().values()}
        others = [name for name in self._live_seats() if name in seated or name not in own]
        held = Counter(self._memos[name].address for name in others)
        refusals: dict[bytes, Refusal] = {}
        for token in addresses:
            if (name := _name(_SEAT, token)) in seated:
                continue
            address = own[name].address
            if address in barred:
                refusals[token] = Forbidden(
                    "The host has removed a player at your address. You can still watch."
                )
            elif held[address] >= limits.address_open_seats:
                refusals[token] = RateLimited(
                    "Your address holds all the seats that it may here. You can still watch."
                )
            else:
                held[address] += 1
        return refusals

    def is_barred(self, token: bytes) -> bool:
        """Whether this open seat was removed so lately that its player may not sit down again."""
        return _name(_REMOVAL, token) in self._bars()

    async def tidy(self, tokens: Iterable[bytes]) -> None:
        """Forget those of these seats that were refused or given away, and any lost earlier."""
        lost = {_name(_SEAT, token) for token in tokens} - self._seated()
        lost |= self._of_kind(_SEAT).keys() - self._live_seats()
        if lost:
            await self._update(dict.fromkeys(lost))

    def _of_kind(self, kind: str) -> dict[str, _Memo]:
        return {name: memo for name, memo in self._memos.items() if name.startswith(kind)}

    def _bars(self) -> dict[str, _Memo]:
        seconds = self._room.limits.removed_seconds
        since, removals = clock.now() - seconds * 1000, self._of_kind(_REMOVAL).items()
        return {name: m for name, m in removals if seconds and m.address and m.at > since}

    def _seated(self) -> set[str]:
        seats = self._room.state.roster.seats.values()
        return {_name(_SEAT, seat.token) for seat in seats if seat.token and seat.is_open}

    def _live_seats(self) -> set[str]:
        seated, since = self._seated(), clock.now() - _SITTING_DOWN_MS
        return {name for name, m in self._of_kind(_SEAT).items() if name in seated or m.at > since}

    def _digest(self, address: str) -> bytes:
        return hmac.digest(self._room.state.roster.host_key, address.encode(), "sha256")[:16]

    async def _update(self, changes: Mapping[str, _Memo | None]) -> None:
        room = self._room
        data = {name: msgspec.msgpack.encode(m) if m else b"" for name, m in changes.items()}
        memos = room.services.store.memos
        stored = await with_retry(
            lambda: memos.update(room.game, data) if data else memos.read(room.game)
        )
        self._memos = {
            name: msgspec.msgpack.decode(value, type=_Memo)
            for name, value in stored.items()
            if name.startswith((_SEAT, _REMOVAL))
        }


def _name(kind: str, token: bytes) -> str:
    return kind + token[:12].hex()
