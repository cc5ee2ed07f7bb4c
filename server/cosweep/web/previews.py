"""What a chat program shows for a link: the Open Graph title and description of a game."""

import asyncio
import contextlib
from typing import NamedTuple

from starlette.requests import Request

from cosweep.core.errors import Refusal
from cosweep.protocol import ShownSettings, describe
from cosweep.store.errors import StoreError
from cosweep.web.state import address_of, app_state

# Players wait for the same page, so a slow store costs the preview and not the game.
_PATIENCE_SECONDS = 1


class Preview(NamedTuple):
    title: str
    description: str


SITE = Preview("Cosweep", "Cooperative Minesweeper, live: one board, everyone digs.")
WORLD = Preview("Cosweep’s world", "One Minesweeper board, always on, which everyone digs.")
DAILY = Preview("Cosweep’s daily boards", "Three boards a day, the same for everyone. No guessing.")
LEARN = Preview("Learn Minesweeper", "Lessons on tiny boards, and puzzles that never run out.")


async def game_preview(request: Request, game: str) -> Preview:
    shared, address = app_state(request), address_of(request)
    with contextlib.suppress(Refusal, StoreError, TimeoutError):
        shared.quotas.requests.take(address)
        async with asyncio.timeout(_PATIENCE_SECONDS):
            room = await shared.registry.room(game, address)
        return _preview(describe.settings(room.state))
    return SITE


def _preview(settings: ShownSettings) -> Preview:
    if settings.daily:
        kind = f"Daily {settings.difficulty} Minesweeper"
    elif settings.teams:
        kind = f"A Minesweeper race of {settings.teams} teams"
    else:
        kind = "Minesweeper, together"
    mines = f"{settings.mines:,} mine{'' if settings.mines == 1 else 's'}"
    board = f"{settings.rows}×{settings.cols}, {mines}"
    return Preview(settings.title or kind, f"{kind}: {board}. Live on Cosweep.")
