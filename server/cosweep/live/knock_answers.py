"""Lets only one host answer a knock, whichever processes the hosts are on."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial

from cosweep.core.errors import NotFound
from cosweep.live.room import Room
from cosweep.runtime import clock, ids
from cosweep.store.retry import with_retry

_MEMO = "knock:"  # then the knock's id and a random word; the memo's value is its time
_KEPT_MILLISECONDS = 60_000  # by when every process has long heard of the answer


@contextlib.asynccontextmanager
async def answering(room: Room, knock: str) -> AsyncIterator[None]:
    """Raises `NotFound` if another answer came first. If the block raises, it was no answer."""
    update = partial(room.services.store.memos.update, room.game)
    now, answers = clock.now(), f"{_MEMO}{knock}:"
    own = answers + ids.new_deal()
    memos = await with_retry(partial(update, {own: b"%d" % now}))
    since = now - _KEPT_MILLISECONDS
    spent = [name for name, at in memos.items() if name.startswith(_MEMO) and int(at) < since]
    try:
        if any(name.startswith(answers) and name not in (own, *spent) for name in memos):
            raise NotFound("That knock has been answered already.")
        yield
    except Exception:
        spent.append(own)
        raise
    finally:
        if spent:
            await with_retry(partial(update, dict.fromkeys(spent, b"")))
