"""Every client of one run, in one thread.

Players are read first, so that their answers never wait here behind thousands of watchers.
"""

import heapq
import math
import select
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from operator import itemgetter

from tests.benchmarks.load.clients import Player, TimedWatcher, Timings, Watcher, now

JOINING_AT_ONCE = 32
TIMED_WATCHERS = 50  # of a game, spread evenly over the order of joining
GRACE_SECONDS = 2  # for the last answers
_EVENTS_AT_ONCE = 32  # between these, commands that have fallen due are sent


class ClientPool:
    def __init__(self):
        self._players, self._watchers = select.epoll(), select.epoll()
        self._clients = {}
        self._timings = Timings()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients.values():
            client.ws.socket.close()
        self._players.close()
        self._watchers.close()

    def connect(self, rooms, players, watchers, plain=Watcher, timed=TimedWatcher):
        """Add this many to each game."""
        stride = math.ceil(watchers / TIMED_WATCHERS)
        kinds = [plain if number % stride else timed for number in range(watchers)]
        # Servers send in the order of joining, or its reverse. Neither should favour the players.
        for number in range(players):
            kinds.insert(number + watchers * (2 * number + 1) // (2 * players), Player)
        seats = [(room, kind) for room in rooms for kind in kinds]

        def join(seat):
            room, kind = seat
            return room.game.join("player" if kind is Player else "watcher")

        threads = ThreadPoolExecutor(JOINING_AT_ONCE)
        try:
            for (room, kind), ws in zip(seats, threads.map(join, seats), strict=True):
                ws.socket.settimeout(None)  # a timeout would cost a poll before each read
                self._clients[ws.socket.fileno()] = kind(room, ws)
                epoll = self._players if kind is Player else self._watchers
                epoll.register(ws.socket, select.EPOLLIN)
                self._read_until(0)  # those who are seated must answer pings
        finally:
            threads.shutdown(cancel_futures=True)

    def idle(self, seconds, until=lambda: False):
        end = now() + seconds
        while now() < end and not until():
            self._read_until(end)

    def closed_loop(self, players, seconds, most=math.inf):
        """Each reveals as soon as it is answered, until the time, `most` or the cells run out.

        No watcher is read meanwhile.
        """
        timings = self._timings = Timings()
        clients, poll, end = self._clients, self._players.poll, now() + seconds
        playing = all(player.reveal(now()) for player in players)
        while playing and now() < end and len(timings.players) < most:
            for descriptor, _ in poll(0.1):
                if (client := clients[descriptor]).read(timings):
                    playing = client.reveal(now())
        return self._finish(players)

    def fixed_rate(self, players, seconds, rate, besides=()):
        """The players take turns at even intervals, whether or not the server keeps up.

        `besides` are other things to do: in order, when each is due and a function of that time.
        """
        self._timings, start = Timings(), now()
        turns = zip(range(round(seconds * rate)), cycle(players))
        reveals = ((turn / rate, player.reveal) for turn, player in turns)
        for offset, act in heapq.merge(reveals, besides, key=itemgetter(0)):
            due = start + offset
            self._read_until(due)
            while now() < due:
                self._read_until(due)
            if act(due) is False:
                break  # a board has no cell left
        return self._finish(players)

    def _finish(self, players):
        timings, deadline = self._timings, now() + GRACE_SECONDS
        watchers = [each for room in {p.room for p in players} for each in room.timed_watchers]
        for clients, latencies in ((players, timings.players), (watchers, timings.watchers)):
            for client in clients:
                while client.waiting_since() and now() < deadline:
                    self._read_until(deadline)
                latencies += (now() - due for due in client.waiting_since())
                timings.unanswered += len(client.waiting_since())
        self._timings = Timings()
        return timings

    def _read_until(self, moment):
        """Read what has come, waiting no later than `moment` for something."""
        epolls = self._players, self._watchers
        events = [event for epoll in epolls for event in epoll.poll(0, _EVENTS_AT_ONCE)]
        # epoll's own timeout is rounded up to a millisecond, which would count as latency.
        if not events:
            ready = select.select(epolls, [], [], max(moment - now(), 0))[0]
            events = [event for epoll in ready for event in epoll.poll(0, _EVENTS_AT_ONCE)]
        for descriptor, _ in events:
            self._clients[descriptor].read(self._timings)
