"""The shared parts of a process, as each of its games is handed them."""

from dataclasses import dataclass

from cosweep.runtime.capacity import Capacity
from cosweep.runtime.limits import Limits
from cosweep.runtime.solver_pool import SolverPool
from cosweep.store import Store


@dataclass(frozen=True)
class Services:
    store: Store
    limits: Limits
    solver: SolverPool
    capacity: Capacity
