"""What start-up asks of a Redis, since it is better to say so now than at the first game."""

import asyncio
import logging

from cosweep.store.errors import StoreError, Unavailable
from cosweep.store.redis import scripts
from cosweep.store.redis.address import Endpoint
from cosweep.store.redis.batcher import Batchers
from cosweep.store.redis.errors import Refused, Untrusted
from cosweep.store.redis.keys import channels, game_keys
from cosweep.store.redis.router import Router

logger = logging.getLogger(__name__)

_NEEDS = "Cosweep needs scripts, @write, @read, @pubsub, and the keys and channels named cosweep:*."


async def require_access(router: Router) -> None:
    """Raise `StoreError` for what waiting will not mend. Others pass, such as a loading Redis."""
    nodes = router.topology.primaries
    for outcome in await asyncio.gather(
        *map(router.batchers.connect, nodes), return_exceptions=True
    ):
        if isinstance(outcome, Untrusted):
            raise outcome
    tag, log, checkpoint = game_keys("")
    arguments = 2, log, checkpoint, *channels(router.options.db, "")
    try:
        await router.call(tag, ("EVAL", scripts.SOURCES[scripts.CHECK_RIGHTS], *arguments))
        denied = await router.call(tag, ("EVALSHA", scripts.CHECK_RIGHTS, *arguments))
    except Unavailable as failure:
        if isinstance(failure, Refused) and failure.code in ("NOPERM", "ERR"):
            raise StoreError(f"{failure} {_NEEDS}") from None
    else:
        if denied:
            commands = b", ".join(denied).decode()
            node = router.topology.owner(tag)
            raise StoreError(f"Redis at {node} lets this user run no {commands}. {_NEEDS}")


async def warn_of_settings(router: Router) -> None:
    """Log the settings under which Redis may lose games."""
    nodes = router.topology.primaries
    await asyncio.gather(*(_warn(router.batchers, node) for node in nodes))


async def _warn(batchers: Batchers, node: Endpoint) -> None:
    policy = await _info(batchers, node, "memory", "maxmemory_policy")
    persists = await _persists(batchers, node)
    if policy not in (None, "noeviction"):
        logger.warning(
            "Redis at %s has maxmemory-policy %s, and may delete games when it is full. "
            "Set it to noeviction.",
            node,
            policy,
        )
    if persists is False:
        logger.warning(
            "Redis at %s persists nothing, so every game ends when it restarts. "
            "Set appendonly to yes.",
            node,
        )
    unread = {"its maxmemory-policy is noeviction": policy, "it persists games": persists}
    if unknown := [what for what, answer in unread.items() if answer is None]:
        logger.warning("Redis at %s: could not check that %s.", node, ", or that ".join(unknown))


async def _persists(batchers: Batchers, node: Endpoint) -> bool | None:
    appends = await _info(batchers, node, "persistence", "aof_enabled")
    if appends == "1":
        return True
    try:
        snapshots = await batchers.ask(node, "CONFIG", "GET", "save")
    except Unavailable:
        return None
    if snapshots and snapshots[1]:
        return True
    return False if snapshots and appends else None


async def _info(batchers: Batchers, node: Endpoint, section: str, field: str) -> str | None:
    try:
        text: str = (await batchers.ask(node, "INFO", section)).decode(errors="replace")
    except Unavailable:
        return None
    return text.partition(f"\n{field}:")[2].partition("\r")[0] or None
