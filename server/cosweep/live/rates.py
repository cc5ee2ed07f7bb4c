"""The rates that `Limits` gives each connection, such as "hints", and their address's share."""

from cosweep.live.fanout.connection import Connection
from cosweep.runtime.rates import Bucket
from cosweep.runtime.services import Services

USE_BYTES = 256 * 1024
"""Each this many bytes of a message count as one more use of its rate."""


def allows(services: Services, connection: Connection, rate: str) -> bool:
    """Count one use, unless it is over the rate."""
    bucket = connection.buckets.get(rate) or _new_bucket(services, connection, rate)
    return bucket.take() and services.quotas.rate(rate).allows(connection.address)


def take(services: Services, connection: Connection, rate: str, uses: float = 1) -> None:
    """Count these uses, or raise `RateLimited`, which says how long to wait."""
    bucket = connection.buckets.get(rate) or _new_bucket(services, connection, rate)
    if not bucket.take(uses):
        raise bucket.refusal(f"Too many {rate}", uses)
    services.quotas.rate(rate).take(connection.address, uses)


def _new_bucket(services: Services, connection: Connection, rate: str) -> Bucket:
    bucket = connection.buckets[rate] = Bucket(*services.limits.rate(rate))
    return bucket
