"""Close codes, and the refusals that only a server makes. The rules' own are in `core.errors`."""

from enum import IntEnum
from typing import NotRequired

from cosweep.core.errors import Refusal
from cosweep.core.sentences import Wording, wording


class Close(IntEnum):
    """WebSocket close codes. A client reconnects after any but those from 4400 to 4499."""

    RESTART = 1012
    TRY_LATER = 1013
    BAD_HELLO = 4400
    FORBIDDEN = 4403
    NOT_FOUND = 4404


class BadMessage(Refusal):
    """The message is none that the protocol knows."""

    code = "bad_message"


class TooLarge(Refusal):
    """The request's body is over the limit."""

    code = "too_large"


class Ongoing(Refusal):
    """The round's mines are still secret."""

    code = "ongoing"


class Dropped(Refusal):
    """The round is no longer in the log."""

    code = "gone"


class TooNew(Refusal):
    """A later release wrote the round, as happens while servers are being upgraded."""

    code = "unavailable"


class Explanation(Wording):
    """The fields of an error, over a socket and over HTTP alike."""

    code: str
    message: str
    field: NotRequired[str]


def explanation(code: str, said: str | Refusal) -> Explanation:
    words = wording(said)
    fields = Explanation(code=code, message=str(said), key=words["key"], args=words["args"])
    if setting := words["args"].get("setting"):
        fields["field"] = setting
    return fields


HTTP_STATUS = {
    "forbidden": 403,
    "not_found": 404,
    "ongoing": 409,
    "gone": 410,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
"""By error code; any other is 400."""
