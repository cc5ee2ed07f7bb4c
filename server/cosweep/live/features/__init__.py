"""What a game has beside its moves. Each module hooks into the room: see `live.feature`."""

from cosweep.live.feature import Feature
from cosweep.live.features.bots import Bots
from cosweep.live.features.chat import Chat
from cosweep.live.features.crowd import Crowd
from cosweep.live.features.dailies import Dailies
from cosweep.live.features.desertion import Desertion
from cosweep.live.features.knocks import Knocks
from cosweep.live.features.lobby import LobbyListing
from cosweep.live.features.reactions import Reactions
from cosweep.live.features.recaps import Recaps
from cosweep.live.features.seats import SeatGuard
from cosweep.live.features.votes import Votes

FEATURES: tuple[type[Feature], ...] = (
    SeatGuard,
    Recaps,
    Chat,
    Bots,
    LobbyListing,
    Reactions,
    Votes,
    Crowd,
    Knocks,
    Desertion,
    Dailies,
)
"""Hooks are called in this order."""
