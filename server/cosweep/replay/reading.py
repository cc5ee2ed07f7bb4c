"""Finding a finished round, and reading its entries back from the log."""

from collections.abc import AsyncIterator
from functools import partial

from cosweep.core.errors import NotFound
from cosweep.core.sentences import sentence
from cosweep.game import entries
from cosweep.game.standings import PastRound, winning_teams
from cosweep.game.state import GameState
from cosweep.protocol.errors import Dropped, Ongoing, TooNew
from cosweep.protocol.finished import Placing, RoundListing
from cosweep.store import Store
from cosweep.store.retry import with_retry


def list_rounds(state: GameState) -> list[RoundListing]:
    """The newest first."""
    return [_listing(past) for past in reversed(state.finished_rounds())]


def find_round(state: GameState, round: int) -> PastRound:
    for past in state.finished_rounds():
        if past.round == round:
            return past
    latest = state.opening.round
    if round == latest:
        raise Ongoing(
            sentence(
                "Round {round} is still being played. Its replay opens when it ends.", round=round
            )
        )
    if 1 <= round < latest:
        raise Dropped(
            sentence(
                "Round {round} is no longer kept. A game keeps only its latest rounds.", round=round
            )
        )
    raise NotFound(
        sentence(
            "There is no such round. This game's rounds run from 1 to {latest}.", latest=latest
        )
    )


async def read_round(
    store: Store, game: str, past: PastRound
) -> AsyncIterator[tuple[int, entries.Batch]]:
    """Each entry with its number, the opening first."""
    first, last = past.first, past.last + (past.status == "abandoned")
    while first <= last:
        page = await with_retry(partial(store.log.read_range, game, first, last))
        if not page or page[0].position.number != first:
            raise lost()
        for (number, _), data in page:
            batch = _decode(data)
            if number <= past.last:
                yield number, batch
            elif not _opens(batch, past.round + 1):
                # A failover has made the round ongoing again.
                raise lost()
        first += len(page)


def lost() -> Dropped:
    return Dropped("This round is no longer in the game's log.")


def _listing(past: PastRound) -> RoundListing:
    places = {team: Placing(team, place, []) for team, place in past.places.items()}
    for player, team in sorted(past.racers.items()) if places else ():
        places[team].players.append(player)
    return RoundListing(
        round=past.round,
        status=past.status,
        rows=past.rows,
        cols=past.cols,
        mines=past.mines,
        started_at=past.started_at,
        ended_at=past.ended_at,
        places=list(places.values()),
        winners=winning_teams(past.places),
    )


def _opens(batch: entries.Batch, round: int) -> bool:
    opening = batch.events[0]
    return isinstance(opening, entries.Open) and opening.round == round


def _decode(data: bytes) -> entries.Batch:
    try:
        return entries.decode(data)
    except entries.Unreadable:
        raise TooNew("This server cannot read that round. Try again once it is upgraded.") from None
