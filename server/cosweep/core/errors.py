"""Why a game said no. A refusal changes nothing, and its message says what to change."""

from typing import ClassVar

from cosweep.core.sentences import paraphrased, sentence


class Refusal(Exception):
    """Base of every refusal. `code` is its name on the wire."""

    code: ClassVar[str]


class InvalidSettings(Refusal, ValueError):
    """No such board or round can be made. A sentence names the setting at fault as `{setting}`."""

    code = "invalid_settings"


def bad_setting(name: str, exactly: str) -> InvalidSettings:
    """For a value that no page offers: programs are told `exactly` what is wrong, in English."""
    general = sentence("{setting} cannot have that value.", setting=name)
    return InvalidSettings(paraphrased(exactly, general))


class OutOfBounds(Refusal):
    """The cell is not on the board."""

    code = "out_of_bounds"


class OutOfReach(Refusal):
    """In the world, the cell touches no open one."""

    code = "out_of_reach"


class GameOver(Refusal):
    """The round has ended."""

    code = "game_over"


def round_is_over(status: str) -> GameOver:
    general = sentence("This round is over. Start a new one.")
    return GameOver(paraphrased(f"This round is {status}. Start a new one.", general))


class Stunned(Refusal):
    """The sender hit a mine a moment ago."""

    code = "stunned"


class NotStarted(Refusal):
    """The round waits for its start, or for the end of its countdown."""

    code = "not_started"


class Sidelined(Refusal):
    """The sender is outside this race, or their team is out of it."""

    code = "sidelined"


class Forbidden(Refusal):
    """The round's rules or the sender's role rule this out."""

    code = "forbidden"


class Stale(Refusal):
    """The move was aimed at a board that has changed since."""

    code = "stale"


class NoBoard(Refusal):
    """A placement found no board. The round stays unstarted."""

    code = "no_board"


class NotFound(Refusal):
    """There is no such game, round or player."""

    code = "not_found"


class RateLimited(Refusal):
    """A limit was reached. Asking again later may work."""

    code = "rate_limited"
