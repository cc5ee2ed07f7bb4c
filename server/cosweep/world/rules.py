"""What each event of the log does to the world."""

from cosweep.core.errors import Forbidden, GameOver, OutOfReach, Refusal, Stale, Stunned
from cosweep.core.minefield import Minefield
from cosweep.core.sentences import sentence
from cosweep.core.symbols import HIDDEN, ZERO
from cosweep.game.entries import Unreadable
from cosweep.world.entries import Batch, Chord, Flag, Lay, Left, Move, Plan, Seating
from cosweep.world.seats import Seat
from cosweep.world.state import LEADERS, WORLDS_KEPT, Effect, Summary, WorldState

MISTAKE_POINTS = -5
STUN_MILLISECONDS = 5000


def start(batch: Batch) -> WorldState:
    """The state after a log's first entry."""
    plan = batch.events[0]
    if not (isinstance(plan, Plan) and plan.number == 1):
        raise Unreadable("The world's log has neither its beginning nor a saved state.")
    state = WorldState(plan)
    apply(state, batch)
    return state


def apply(state: WorldState, batch: Batch) -> Effect:
    effect = Effect()
    state.time = batch.at
    for number, event in enumerate(batch.events):
        if isinstance(event, Move):
            try:
                if _move(state, event, effect):
                    effect.mistakes.append(number)
            except Refusal as refusal:
                effect.refusals[number] = refusal.with_traceback(None)
        elif isinstance(event, Seating):
            _seat(state, event, effect)
        elif isinstance(event, Left):
            for player in state.seats.by_id.keys() & event.players:
                state.seats.by_id[player].seen_at = state.time
        elif isinstance(event, Lay):
            _lay(state, event, effect)
        elif state.status == "won" and event.number == state.number + 1:
            state.begin(event)
            effect.replaced = True
    return effect


def check_deal(state: WorldState, deal: str | None) -> None:
    if deal not in (None, state.deal):
        raise Stale("A new world has begun. Look again.")


def no_seat() -> Forbidden:
    return Forbidden("Take a seat before you dig.")


def cleared() -> GameOver:
    return GameOver("This world is cleared. The next begins soon.")


def _move(state: WorldState, move: Move, effect: Effect) -> bool:
    """True for a mistake. The checks come in the order in which the protocol ranks refusals."""
    land = state.land
    check_deal(state, move.deal)
    seat = state.seats.by_id.get(move.player)
    if seat is None:
        raise no_seat()
    index = land.size.index(move.row, move.col)
    if isinstance(move, Chord):
        _chord(state, seat, index, move.marks, effect)
        return False
    if land.face[index] != HIDDEN or (isinstance(move, Flag) and not move.on):
        return False
    _check_free_to_move(state, seat)
    if not land.in_reach(index):
        raise OutOfReach("That cell is out of reach. Dig next to an open one.")
    mine, flag = land.is_mine(index), isinstance(move, Flag)
    effect.spans += land.mark(index, seat.id, flag=flag) if mine else land.open(index)
    if mistake := mine != flag:
        seat.stunned_until = state.time + STUN_MILLISECONDS
        state.mistakes += 1
    _credit(state, seat, index, MISTAKE_POINTS if mistake else 1, effect)
    return mistake


def _chord(
    state: WorldState, seat: Seat, index: int, marks: list[int] | None, effect: Effect
) -> None:
    _check_free_to_move(state, seat)
    land = state.land
    around = land.size.neighbours(index)
    marked = {cell for cell in around if land.owners[cell]}
    if marks is not None and set(marks) != marked:
        raise Stale("The flags around that number have changed. Look again.")
    hidden = [cell for cell in around if land.face[cell] == HIDDEN]
    if hidden and land.face[index] == ZERO + len(marked):
        for cell in hidden:
            effect.spans += land.open(cell)
        _credit(state, seat, index, len(hidden), effect)


def _check_free_to_move(state: WorldState, seat: Seat) -> None:
    if state.ended_at is not None:
        raise cleared()
    left = (seat.stunned_until or 0) - state.time
    # One that would last much longer was set by a server whose clock is fast.
    if 0 < left <= 2 * STUN_MILLISECONDS:
        seconds = -(-left // 1000)
        raise Stunned(sentence("You made a mistake, and can move again in {n} s.", n=seconds))


def _credit(state: WorldState, seat: Seat, index: int, points: int, effect: Effect) -> None:
    state.seats.score(seat, points)
    seat.seen_at = state.time
    seat.has_dug = state.dug = True
    effect.movers[seat.id] = index
    _end_if_cleared(state)


def _end_if_cleared(state: WorldState) -> None:
    if state.land.safe_left:
        return
    assert state.started_at is not None
    state.ended_at = max(state.time, state.started_at)  # servers' clocks differ a little
    summary = Summary(
        number=state.number,
        side=state.land.size.rows,
        mines=state.land.mines,
        started_at=state.started_at,
        ended_at=state.ended_at,
        diggers=sum(seat.has_dug for seat in state.seats.by_id.values()),
        mistakes=state.mistakes,
        leaders=state.seats.leaders(LEADERS),
    )
    state.past = [summary, *state.past][:WORLDS_KEPT]


def _seat(state: WorldState, event: Seating, effect: Effect) -> None:
    seats = state.seats
    absent = (player for player in event.absent if player in seats.by_id)
    for token in event.tokens:
        if len(seats) >= event.most:
            if (leaving := next(absent, None)) is None:
                return
            seats.remove(leaving)
            effect.unseated.append(leaving)
        seats.add(token, state.time)


def _lay(state: WorldState, event: Lay, effect: Effect) -> None:
    land = state.land
    if event.deal == state.deal and land.minefield is None:
        land.lay(Minefield.unpack(land.size, event.mines))
        state.started_at = state.time
        effect.spans += land.open(land.size.index(*land.size.centre))
        _end_if_cleared(state)
