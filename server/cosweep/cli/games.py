"""`cosweep games`."""

import datetime
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from cosweep.cli.options import Misuse
from cosweep.cli.stores import Data, RedisUrl, with_store
from cosweep.game.entries import Unreadable
from cosweep.live.moderation import GameRow, list_games, unlist_game
from cosweep.protocol.settings import MAX_TITLE
from cosweep.runtime.ids import GAME_ID
from cosweep.runtime.names import clean_text
from cosweep.store import Store
from cosweep.store.errors import Missing

GameId = Annotated[str, typer.Argument(metavar="ID", help="The game's id, or its link.")]

_ROW = "{:16}  {:16}  {:6}  {:>5}  {:10}  {}"

games = typer.Typer(help="List, unlist or delete the games in a store.")


@games.command("list")
def list_(
    as_json: Annotated[bool, typer.Option("--json", help="Print an array of objects.")] = False,
    redis_url: RedisUrl = None,
    data: Data = None,
) -> None:
    """Show every game, the latest to change first."""
    rows = with_store(redis_url, data, list_games)
    if as_json:
        print(json.dumps([row._asdict() for row in rows]))  # ASCII alone, so safe in a terminal
        return
    print(_ROW.format("ID", "CHANGED (UTC)", "PUBLIC", "ROUND", "STATUS", "TITLE"))
    for row in rows:
        print(_line(row))


@games.command()
def unlist(game: GameId, redis_url: RedisUrl = None, data: Data = None) -> None:
    """Take a game out of the lobby for good."""
    _act(redis_url, data, game, unlist_game)
    print("The game is out of the lobby, and its host cannot list it again.")


@games.command()
def delete(game: GameId, redis_url: RedisUrl = None, data: Data = None) -> None:
    """Remove a game and its chat, and close its sockets."""
    _act(redis_url, data, game, lambda store, game: store.archive.delete_game(game))
    print("The game is deleted.")


def _act(
    redis_url: str | None,
    data: Path | None,
    text: str,
    action: Callable[[Store, str], Awaitable[None]],
) -> None:
    match = GAME_ID.match(text.partition("/g/")[2]) if "/g/" in text else GAME_ID.fullmatch(text)
    if not match:
        raise Misuse("ID must be a game's id, as `cosweep games list` shows it, or its link.")

    async def work(store: Store) -> None:
        try:
            await action(store, match[0])
        except Missing:
            raise typer.TyperException(f"There is no game {match[0]} in this store.") from None
        except Unreadable:
            raise typer.TyperException("That game needs a later release of Cosweep.") from None

    with_store(redis_url, data, work)


def _line(row: GameRow) -> str:
    if row.updated_at is None:
        return _ROW.format(row.id, "", "", "", row.status, "").rstrip()
    at = datetime.datetime.fromtimestamp(row.updated_at / 1000, datetime.UTC)
    cells = f"{at:%Y-%m-%d %H:%M}", "yes" if row.public else "no", row.round, row.status
    # An imported log may hold any title, so it is cleaned again.
    return _ROW.format(row.id, *cells, clean_text(row.title or "", MAX_TITLE)).rstrip()
