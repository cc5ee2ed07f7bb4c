"""Play a live game or dig the world. The names in `__all__` are public; the submodules are not."""

from cosweep.client.client import Client, join
from cosweep.client.errors import BadLink, ClientError, Closed, OutcomeUnknown, Refused, Unreachable
from cosweep.client.http_api import create, daily_table
from cosweep.client.mirror import Mirror
from cosweep.client.updates import Update
from cosweep.client.world import WorldClient, join_world
from cosweep.client.world_mirror import WorldMirror

__all__ = [
    "BadLink",
    "Client",
    "ClientError",
    "Closed",
    "Mirror",
    "OutcomeUnknown",
    "Refused",
    "Unreachable",
    "Update",
    "WorldClient",
    "WorldMirror",
    "create",
    "daily_table",
    "join",
    "join_world",
]
