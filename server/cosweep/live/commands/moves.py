"""From a run of reveals, flags and chords to one entry in the log."""

from cosweep.core.errors import Forbidden, NoBoard, RateLimited, Refusal
from cosweep.core.geometry import MAX_SIDE, Cell
from cosweep.core.symbols import HIDDEN
from cosweep.game import entries
from cosweep.game.state import GameState
from cosweep.live.inbox import Envelope, Rejected
from cosweep.live.room import Room
from cosweep.protocol import Flag, Reveal
from cosweep.runtime import ids

WATCHING = Forbidden("You are watching. Open the invite link to play.")
_LONGEST_DEAL = 32
_NO_DEAL = object()  # equal to nothing that a command can name


async def play(room: Room, batch: list[Envelope]) -> dict[int, Refusal]:
    """Returns the refusals, by position in the batch. Raises `NotReady` while mines are sought."""
    refusals: dict[int, Refusal] = {}
    screened = _screen(room.state, batch, refusals)
    if not screened:
        return refusals
    if full := room.full_log():
        return refusals | dict.fromkeys(screened, full)
    events = [*screened.values()]
    if type(first := events[0]) is entries.Reveal and _is_first(room.state, first):
        try:
            mines = await room.mine_layer.draw(Cell(first.row, first.col), batch[0][0])
        except (NoBoard, RateLimited) as refusal:
            return {0: refusal}
        events[0] = entries.FirstReveal(
            first.player, first.deal, first.row, first.col, room.state.deal, ids.new_deal(), mines
        )
    effect = await room.journal.append(events)
    if room.shares.meters_moves:
        room.shares.owe_for_cascades([connection for connection, _, _ in batch], effect)
    if effect.refusals:
        positions = list(screened)
        refusals |= {positions[index]: refused for index, refused in effect.refusals.items()}
    return refusals


def _is_first(state: GameState, reveal: entries.Reveal) -> bool:
    round = state.round
    return (
        state.awaits_first_reveal
        and reveal.deal in (None, state.deal)
        and round.size.holds(reveal.row, reveal.col)
        and round.needs_mines(reveal.row, reveal.col)
    )


def _screen(
    state: GameState, batch: list[Envelope], refusals: dict[int, Refusal]
) -> dict[int, entries.Event]:
    """The events to store, by position. Left out is only what no other move can change."""
    visible, size = state.round.board.visible, state.round.size
    # In a round with a start, even a reveal of an open cell may have to be refused.
    in_play = _NO_DEAL if state.over or state.mode.waits_for_start else state.deal
    events: dict[int, entries.Event] = {}
    for position, (connection, move, _) in enumerate(batch):
        kind, player = type(move), connection.player
        if kind is Rejected:
            refusals[position] = move.refusal
            continue
        if player is None or connection.role is None:
            refusals[position] = WATCHING
            continue
        row, col, deal = move.row, move.col, move.deal
        if not (0 <= row < size.rows and 0 <= col < size.cols):
            # These stay as wrong as they were, but take no more room in the log than a good move.
            row, col = min(max(row, -1), MAX_SIDE), min(max(col, -1), MAX_SIDE)
        elif visible[row * size.cols + col] != HIDDEN and kind is Reveal and deal == in_play:
            continue
        if deal != in_play:
            deal = clip_deal(deal)
        if kind is Reveal:
            events[position] = entries.Reveal(player, deal, row, col)
        elif kind is Flag:
            events[position] = entries.Flag(player, deal, row, col, move.on)
        else:
            events[position] = entries.Chord(player, deal, row, col, move.marks)
    return events


def clip_deal(deal: str | None) -> str | None:
    return deal and deal[:_LONGEST_DEAL]
