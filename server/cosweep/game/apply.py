"""Applying a log's entry to a game's state. This alone decides what each event does."""

from cosweep.core.errors import Forbidden, NotFound, Refusal
from cosweep.core.sentences import sentence
from cosweep.game import play, roster
from cosweep.game.effect import Effect
from cosweep.game.entries import (
    Ballot,
    Batch,
    Chord,
    Configure,
    Erase,
    Event,
    Finish,
    FirstReveal,
    Flag,
    Hinted,
    Open,
    Remove,
    Reveal,
    RosterEvent,
    SetOpenTable,
    SetTeam,
    Start,
    Unlist,
)
from cosweep.game.state import GameState, Halted

_MOVES = (Reveal, Flag, Chord, FirstReveal)


def apply(state: GameState, number: int, batch: Batch, size: int) -> Effect:
    """Take the next entry, which is `size` bytes long. This never raises."""
    effect, at = Effect(), batch.at
    if at > state.time:
        state.time = at
    for position, event in enumerate(batch.events):
        try:
            if isinstance(event, _MOVES):
                play.move(state, event, at, effect)
            else:
                _take(state, event, number, at, effect)
        except Refusal as refusal:
            effect.refusals[position] = refusal.with_traceback(None)
        except Exception as fault:
            state.halt()
            effect.fault, effect.replaced = fault, True
            effect.refusals[position] = Halted()
    state.number = number
    state.log_bytes += size
    if effect.boards or effect.roster_changed or effect.replaced:
        state.seq = number
    return effect


def _take(state: GameState, event: Event, number: int, at: int, effect: Effect) -> None:
    match event:
        case Hinted():
            play.hint(state, event)
        case Start():
            play.start(state, event, effect)
        case Finish():
            play.finish(state, event, at, effect)
        case Ballot():
            play.ballot(state, event, at, effect)
        case Open():
            state.open_round(event, number)
            effect.replaced = True
        case _:
            _change_game(state, event, effect)
            # An opening carries all of this, and by the revision it cannot undo any.
            state.roster.revision += 1
            effect.roster_changed = True
            state.fill_teams()


def _change_game(state: GameState, event: Event, effect: Effect) -> None:
    match event:
        case Configure():
            _configure(state, event)
            effect.reconfigured = True
        case SetOpenTable(on):
            state.open_table = on
            effect.reconfigured = True
        case Unlist():
            state.public, state.options.unlisted = False, True
            effect.reconfigured = True
        case SetTeam():
            _set_team(state, event)
        case Erase():
            _erase(state, event)
            effect.removed = effect.erased = event.player
        case _:
            assert isinstance(event, RosterEvent)
            roster.change(state.roster, event, state.open_table)
            if isinstance(event, Remove):
                effect.removed = event.player


def _configure(state: GameState, change: Configure) -> None:
    options = state.options
    if change.public and options.unlisted:
        raise Forbidden("This server's operator has taken this game out of the lobby for good.")
    if change.public is not None:
        state.public = change.public
    if change.title is not None:
        options.title = change.title or None
    if change.knocking is not None:
        options.knocking = change.knocking
    options.audience = change.audience or options.audience
    options.vote_seconds = change.vote_seconds or options.vote_seconds


def _set_team(state: GameState, event: SetTeam) -> None:
    if state.mode.settings.teams:  # any other round refuses for its own reason, whoever is named
        seat = roster.find(state.roster, event.player)
        if seat.id == state.options.crowd:
            raise Forbidden("The crowd takes no part in races.")
    state.mode.set_team(event.player, event.team)


def _erase(state: GameState, event: Erase) -> None:
    if not 1 <= event.player <= state.roster.last_seat:
        raise NotFound(sentence("Player {player} has no seat in this game.", player=event.player))
    if event.player in state.roster.seats:
        roster.change(state.roster, Remove(event.player, event.play_key))
    state.options.erased.setdefault(event.player, state.opening.round)
