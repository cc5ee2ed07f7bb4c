"""The events that play a round: moves, hints, the start, the finish and the crowd's ballots.

Each function raises its event's refusal before it changes anything.
"""

from collections.abc import Iterable

from cosweep.core.board import Status
from cosweep.core.errors import Forbidden, NotStarted, Refusal, Sidelined, Stale, Stunned
from cosweep.core.minefield import Minefield
from cosweep.core.sentences import sentence
from cosweep.core.symbols import EXPLODED, HIDDEN
from cosweep.game import roster
from cosweep.game.blocked import Blocked
from cosweep.game.effect import Effect
from cosweep.game.entries import (
    Ballot,
    Chord,
    Finish,
    FirstReveal,
    Flag,
    Hinted,
    Move,
    Reveal,
    Start,
)
from cosweep.game.modes import NO_TEAM
from cosweep.game.round import Round
from cosweep.game.state import GameState

COUNTDOWN_MILLISECONDS = 3000
CROWD_NAME = "The crowd"


def move(state: GameState, event: Move, at: int, effect: Effect) -> None:
    player, row, col = event.player, event.row, event.col
    seat = state.check_turn(player, event.deal)
    round, team = state.round, NO_TEAM
    if round.stunned or state.mode.waits_for_start:  # nothing else can block a seated player
        round = state.round_of(team := state.team_of(player))
        _check_free_to_move(state, round, event)
    lives = round.board.lives
    if type(event) is Flag:
        spans = round.flag(row, col, event.on, player)
    elif type(event) is Chord:
        spans = round.chord(row, col, player, at, event.marks)
    else:
        if round.started_at is None and round.needs_mines(row, col):
            _lay(state, event, at)
        spans = round.reveal(row, col, player, at)
    if not spans:
        return
    change = effect.boards[team]
    change.spans += spans
    change.movers.add(player)
    if type(event) is Flag:
        change.marked.append(spans[0][0])
    else:
        change.points[player] = round.points[player]
    if seat.bot:
        round.bots.add(player)
    if round.board.lives != lives:
        index = round.size.index(row, col)
        near = (index, *round.size.neighbours(index))
        change.marked += [cell for cell in near if round.face[cell] == EXPLODED]
        _stun(state, round, player)
    if round.board.over:
        _board_ended(state, round, at, effect)


def hint(state: GameState, event: Hinted) -> None:
    state.check_turn(event.player, event.deal)
    if not state.opening.settings.hints:
        raise Forbidden("Hints are off in this round.")
    round = state.round_of(state.team_of(event.player))
    round.check_ongoing()
    if (blocked := state.why_blocked(event.player, state.time)) not in (None, "stunned"):
        raise _refusal(state, event.player, blocked)
    round.hints += 1


def start(state: GameState, event: Start, effect: Effect) -> None:
    online = set(event.online)
    state.check_start(event.deal, online)
    size, begins = state.round.size, state.time + COUNTDOWN_MILLISECONDS
    state.mode.start(Minefield.unpack(size, event.mines), online, begins)
    for team, round in state.mode.boards.items():
        effect.boards[team].spans += round.open_unclaimed(size.index(*size.centre), begins)
    state.deal = event.next_deal
    effect.roster_changed = True
    if (daily := state.daily_board) and daily not in state.options.dailies:
        state.options.dailies.append(daily)
    if round.board.over:  # the opening alone cleared it
        _board_ended(state, round, begins, effect)


def finish(state: GameState, event: Finish, at: int, effect: Effect) -> None:
    state.check_finish(event.deal, state.time)
    state.round.end(Status.LOST, at)
    _end_boards(state, state.mode.boards, at, effect)


def ballot(state: GameState, event: Ballot, at: int, effect: Effect) -> None:
    """Every process may send a ballot's move, and only the first to name that ballot counts."""
    state.check_deal(event.deal)
    if event.number != state.ballots:
        raise Stale("That ballot has been played.")
    if state.audience != "play":
        raise Forbidden("The crowd does not play in this round.")
    state.check_not_halted()
    row, col, round = event.row, event.col, state.round
    round.check_aim(row, col, uses_flags=event.kind == "flag")
    crowd = state.options.crowd
    if crowd is None or crowd not in state.roster.seats:
        crowd = state.options.crowd = roster.add_seat(state.roster, CROWD_NAME, bot=True).id
        state.roster.revision += 1
        effect.roster_changed = True
    if round.flags:
        move(state, Flag(crowd, None, row, col, on=event.kind == "flag"), at, effect)
    if event.kind == "dig":
        dig = FirstReveal(crowd, None, row, col, event.deal, event.next_deal, event.mines)
        move(state, dig, at, effect)
    state.ballots += 1
    effect.ballot = event


def _lay(state: GameState, event: Reveal | FirstReveal, at: int) -> None:
    if not isinstance(event, FirstReveal) or event.aim != state.deal:
        raise Stale("A new round began before that reveal arrived. Look again.")
    mines = state.fixed_mines or event.mines or b""
    state.round.start(Minefield.unpack(state.round.size, mines), at)
    state.deal = event.next_deal


def _check_free_to_move(state: GameState, round: Round, event: Move) -> None:
    reveals = isinstance(event, (Reveal, FirstReveal))
    index = round.check_aim(event.row, event.col, uses_flags=not reveals)
    blocked = state.why_blocked(event.player, state.time)
    # Clients send a reveal again after a reconnect, and that must stay harmless.
    repeated = blocked == "stunned" and reveals and round.board.visible[index] != HIDDEN
    if blocked and not repeated:
        raise _refusal(state, event.player, blocked)


def _refusal(state: GameState, player: int, blocked: Blocked | None) -> Refusal:
    """In words, for a seated player in a round that is not over."""
    team = state.team_of(player)
    round = state.round_of(team)
    if blocked == "stunned":
        seconds = -((state.time - round.stunned[player]) // 1000)
        return Stunned(sentence("You hit a mine, and can move again in {n} s.", n=seconds))
    if blocked == "sidelined" and team == NO_TEAM:
        return Sidelined("You are not in this race. You can join the next one.")
    if blocked == "sidelined":
        return Sidelined("Your team has no life left, and is out of this race.")
    if round.started_at is None:
        return NotStarted("This round has not been started yet.")
    return NotStarted("Wait for the end of the countdown.")


def _stun(state: GameState, round: Round, player: int) -> None:
    seconds = state.mode.settings.stun
    if seconds and player != state.options.crowd:
        still = {who: until for who, until in round.stunned.items() if until > state.time}
        round.stunned = still | {player: state.time + int(seconds * 1000)}


def _board_ended(state: GameState, round: Round, at: int, effect: Effect) -> None:
    round.stunned = {}
    _end_boards(state, state.mode.settle(at), at, effect)


def _end_boards(state: GameState, teams: Iterable[int], at: int, effect: Effect) -> None:
    for team in teams:
        round = state.round_of(team)
        round.stunned = {}
        effect.boards[team].spans += round.finish(at)
    effect.ended = state.round.over
