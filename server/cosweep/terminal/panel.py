"""What a live game shows apart from its board, in words: who plays, the race, votes and chat."""

from collections.abc import Iterable, Iterator, Sequence

from cosweep.client import Client, Mirror
from cosweep.core.text import printable
from cosweep.protocol import MAX_NAME, Player
from cosweep.protocol.server import Race, Reactions
from cosweep.terminal.backend import PanelLine
from cosweep.terminal.coordinates import cell_label

MAX_NAMES = 8
MAX_VOTES = 3
MAX_CHAT_LINES = 20
_BAR = 8  # with which a team's progress fits the narrowest panel
_IDLE = {"guess": "needs a guess", "first_click": "lets you open", "busy": "waits for the solver"}


def roster(client: Client) -> str:
    """Who is here, with their points. The order stays put while the points change."""
    me, board = client.player, client.board
    presence = board.presence
    pinged = {who: (row, col) for who, row, col, _ in presence.pings}
    here = [p for p in board.players if p.id == me or p.id in presence.online]
    here.sort(key=lambda player: (player.id not in pinged, player.id != me))
    names = [
        _describe(client, player)
        + (f" points at {cell_label(pinged[player.id])}" if player.id in pinged else "")
        for player in here
    ]
    watchers = f"  watching: {presence.watchers}" if presence.watchers else ""
    return f"playing: {_listed(names) or 'nobody'}{watchers}"


def panel(client: Client, reactions: Iterable[Reactions]) -> tuple[PanelLine, ...]:
    """The most telling first, since a small window shows only a few."""
    board = client.board
    lines = [*_votes(client), *_standings(board), *_awards(board), *_knocks(board)]
    if shown := [text for batch in reactions for text in _reactions(board, batch)]:
        lines.append(f"reactions: {_listed(shown[::-1])}")
    chat = board.chat[-MAX_CHAT_LINES:]
    return (
        *_race(board),
        *map(PanelLine, lines),
        *(PanelLine(f"<{line.name}> {line.text}", chat=True) for line in chat),
    )


def alert(client: Client) -> str | None:
    """What keeps anyone from playing just now."""
    board, now = client.board, client.now
    if not client.connected:
        return "The connection is lost. Reconnecting…"
    if board.halted:
        return "The server had to stop this round. The host can start another."
    if board.presence.preparing:
        return "Preparing a board that needs no guess…"
    if board.status == "ongoing" and (board.started_at or 0) > now and board.waits_for_start:
        return f"Starting in {_seconds(board.started_at or 0, now)}…"
    if client.blocked == "stunned":
        wait = _seconds(board.stunned[client.player or 0], now)
        return f"Boom! You hit a mine, and are stunned for {wait} s."
    return None


def situation(client: Client, *, keys: bool) -> str | None:
    """How things stand, where that differs from a plain round."""
    board, race = client.board, client.board.race
    if board.queue_place is not None:
        return f"You are number {board.queue_place} in the queue for a seat."
    if board.status != "ongoing":
        if board.daily_wins and board.daily_wins[-1].round == board.round:
            return _daily_result(client, keys)
        return _race_result(client, race) if race else None
    if board.waits_for_start and board.started_at is None:
        return _before_start(client, keys)
    if board.deserted and client.role != "watcher":
        return f"The teams still in this race have left. {'/' * keys}finish ends it as it stands."
    if race and board.team_of(client.player) is None:
        if race.team is None:
            return "A race is on. Its boards stay hidden until the end."
        return f"A race is on. This is team {race.team}'s board."
    if client.blocked == "sidelined":
        return "Your team is out of lives. The race goes on."
    if client.role == "watcher" and board.takes_votes:
        return "Vote for the next move: " + ("Enter digs, F flags." if keys else "reveal or flag.")
    return None


def _before_start(client: Client, keys: bool) -> str:
    board = client.board
    what = "The race" if board.race else f"The daily board of {board.settings.date}"
    if client.role == "watcher":
        return f"{what} has not started."
    hosts = {player.id for player in board.players if player.host}
    if client.role != "host" and not hosts.isdisjoint(board.presence.online):
        text = f"{what} waits for the host."
    else:
        text = f"{what} is ready: {'press S' if keys else 'type start'} to begin."
    if board.race is None:
        return text
    team = board.team_of(client.player)
    place = f"You are in team {team}" if team else "You sit out"
    return f"{text} {place}; {'Tab' if keys else 'team N'} changes that."


def _daily_result(client: Client, keys: bool) -> str:
    win = client.board.daily_wins[-1]
    if win.obstacle:
        return f"Swept! {printable(win.obstacle.text)}"
    place = f"place {win.place} of the day's {win.crew} table"
    if win.published:
        return f"Swept! It is at {place}."
    who = f"{'/' * keys}publish puts" if client.role == "host" else "The host can put"
    return f"Swept! {who} your names at {place}."


def _race_result(client: Client, race: Race) -> str:
    first = [one for one in race.boards if one.place == 1]
    teams = " and ".join(str(one.team) for one in first)
    if len(first) != 1:
        text = f"Teams {teams} {'share the win' if race.winners else 'tie'}."
    elif first[0].safe_left:
        text = f"Team {teams} got furthest, and wins the race!"
    else:
        text = f"Team {teams} wins the race!"
    own = next((one for one in race.boards if client.player in one.players), None)
    return f"{text} Your team is {_ordinal(own.place)}." if own and own.place else text


def _describe(client: Client, player: Player) -> str:
    board, now = client.board, client.now
    notes = ["you"] if player.id == client.player else ["bot"] if player.bot else []
    if board.blocked(player.id, now) == "stunned":
        notes.append(f"stunned {_seconds(board.stunned[player.id], now)} s")
    elif (reason := dict(board.presence.idle).get(player.id)) in _IDLE:
        notes.append(_IDLE[reason])
    points = f" {board.points[player.id]}" if player.id in board.points else ""
    return player.name[:MAX_NAME] + (f" ({', '.join(notes)})" if notes else "") + points


def _race(board: Mirror) -> Iterator[PanelLine]:
    for team in board.race.boards if board.race else ():
        names = _listed([_name(board, player) for player in team.players]) or "nobody"
        if board.started_at is None:
            yield PanelLine(f"team {team.team}: {names}")
            continue
        safe = board.size.cells - board.settings.mines
        bar = "=" * ((safe - team.safe_left) * _BAR // safe)
        state = _ordinal(team.place) if team.place else "" if team.lives else "out"
        left = f"{team.safe_left} left"
        yield PanelLine(
            f"team {team.team} [{bar:{_BAR}}] {left} ({state and f'{state}: '}{names})",
            brief=f"team {team.team}: {state or left}",
        )


def _votes(client: Client) -> Iterator[str]:
    votes = client.board.votes
    if votes.top:
        top = [f"{v.kind} {cell_label((v.row, v.col))} ×{v.count}" for v in votes.top[:MAX_VOTES]]
        closes = f", {_seconds(votes.closes_at, client.now)} s left" if votes.closes_at else ""
        yield f"votes ({votes.voters}{closes}): {', '.join(top)}"


def _standings(board: Mirror) -> Iterator[str]:
    """Between rounds, once there is more than one round's points to sum."""
    between = board.status != "ongoing" or board.started_at is None
    if between and board.standings and board.round > 1:
        rows = [
            f"{_name(board, row.player)} {row.points}"
            + (f" ({_counted(row.wins, 'win')})" if row.wins else "")
            for row in board.standings
        ]
        yield f"after {_counted(board.standings_rounds, 'round')}: {_listed(rows)}"


def _awards(board: Mirror) -> Iterator[str]:
    if board.result and board.result.awards:
        won = [
            f"{_name(board, a.player)} ({a.kind.replace('_', ' ')})" for a in board.result.awards
        ]
        yield f"awards: {_listed(won)}"


def _knocks(board: Mirror) -> Iterator[str]:
    if board.knocks:
        yield f"asking for a seat (admit, decline): {_listed([one.name for one in board.knocks])}"


def _reactions(board: Mirror, batch: Reactions) -> Iterator[str]:
    yield from (f"{emoji} ×{count}" for emoji, count in batch.watchers.items())
    yield from (f"{emoji} from {_name(board, player)}" for player, emoji in batch.players)


def _name(board: Mirror, player: int) -> str:
    return next((one.name[:MAX_NAME] for one in board.players if one.id == player), "someone")


def _listed(items: Sequence[str]) -> str:
    more = [f"{len(items) - MAX_NAMES} more"] if len(items) > MAX_NAMES else []
    return ", ".join([*items[:MAX_NAMES], *more])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _ordinal(place: int) -> str:
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


def _seconds(until: int, now: int) -> int:
    """Rounded up, so that a wait never shows as 0."""
    return max(-((now - until) // 1000), 1)
