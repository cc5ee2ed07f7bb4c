"""Play a live game from Python. The names in `__all__` are public; the submodules are not."""

from cosweep.client.client import Client, join
from cosweep.client.errors import BadLink, ClientError, Closed, OutcomeUnknown, Refused, Unreachable
from cosweep.client.http_api import create, daily_table
from cosweep.client.mirror import Mirror
from cosweep.client.updates import Update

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
    "create",
    "daily_table",
    "join",
]
