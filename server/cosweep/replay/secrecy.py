"""What a record withholds, going by the game as it is now: secret mines and erased names."""

from msgspec.structs import replace

from cosweep.game.daily import closes_at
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
        return clock.now() < closes_at(records.date)
    return not state.round.over and records.mines == state.fixed_mines


def without_mines(record: Record) -> Record:
    """3BV and verdicts are worked out from the mines, and so tell of them too."""
    return replace(record, layout=None, bbbv=None, bbbv_solved=0, hits=[])


def without_erased_names(players: list[Player], state: GameState) -> list[Player]:
    erased = state.options.erased
    return [replace(each, name=ERASED_NAME) if each.id in erased else each for each in players]
