"""The shared parts of a process, as each of its games is handed them."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from cosweep.runtime.cache import SizedCache
from cosweep.runtime.capacity import Capacity
from cosweep.runtime.limits import Limits
from cosweep.runtime.quotas import Quotas
from cosweep.runtime.run_queue import RunQueue
from cosweep.runtime.solver_pool import SolverPool
from cosweep.store import Store

RECORD_CACHE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Services:
    store: Store
    limits: Limits
    solver: SolverPool
    capacity: Capacity
    quotas: Quotas
    process: str = field(default_factory=lambda: secrets.token_hex(6))
    """Names this process in its notes to the others."""
    run_queue: RunQueue = field(default_factory=RunQueue)
    records: SizedCache[Any] = field(default_factory=lambda: SizedCache(RECORD_CACHE_BYTES))
    """Finished rounds that were worked out: see `replay.records`."""
