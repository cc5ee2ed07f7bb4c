"""What a record withholds, going by the game as it is now: secret mines and erased names."""

import datetime

from msgspec.structs import replace

from cosweep.game.state import GameState
from cosweep.protocol import Player
from cosweep.protocol.records import Record
from cosweep.replay.records import RoundRecords
from cosweep.runtime import clock

ERASED_NAME = "Removed"


def mines_are_secret(records: RoundRecords, state: GameState) -> bool:
    """An abandoned round has never shown its mines, and they may be in play again."""
    if records.past.status != "abandoned" or records.mines is None:
        return False
    if records.date is not None:
        # A daily board's table takes results until the next day has ended.
        today, date = map(datetime.date.fromisoformat, (clock.today(), records.date))
        return (today - date).days <= 1
    return not state.round.over and records.mines == state.fixed_mines


def without_mines(record: Record) -> Record:
    """3BV and verdicts are worked out from the mines, and so tell of them too."""
    return replace(record, layout=None, bbbv=None, bbbv_solved=0, hits=[])


def without_erased_names(players: list[Player], state: GameState) -> list[Player]:
    erased = state.options.erased
    return [replace(each, name=ERASED_NAME) if each.id in erased else each for each in players]
