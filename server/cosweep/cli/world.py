"""`cosweep world`."""

import typer

from cosweep.cli.stores import Data, RedisUrl, with_store
from cosweep.store import Store
from cosweep.store.errors import Missing
from cosweep.store.log import WORLD_LOG

world = typer.Typer(help="Look after the world that every visitor digs.")


@world.command()
def reset(redis_url: RedisUrl = None, data: Data = None) -> None:
    """Remove the world, with its seats and the summaries of earlier ones."""
    print(with_store(redis_url, data, _remove))


async def _remove(store: Store) -> str:
    try:
        await store.archive.delete_game(WORLD_LOG)
    except Missing:
        return "This store has no world."
    return "The world is removed. Its next visitor begins a new one."
