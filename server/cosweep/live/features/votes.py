"""The watchers' votes: each process counts its own, shares its totals, and shows the sum.

A ballot is named by its deal and by how many the round has played. Every process that knows of it
will send its move to the log, which takes only the first: see `game.play.ballot`.
"""

import heapq
import time
from collections.abc import Hashable, Iterable
from operator import neg

import msgspec

from cosweep import protocol
from cosweep.core.symbols import HIDDEN
from cosweep.game.effect import Effect
from cosweep.game.roster import digest
from cosweep.game.round import FLAG
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.features.crowd import BallotName, Crowd
from cosweep.live.features.vote_box import Choice, Vote, VoteBox
from cosweep.live.features.vote_totals import RELAYED, Totals, add_up, allowance, excess, totals_of
from cosweep.live.notes import LatestNotes, decode_note
from cosweep.live.room import Room
from cosweep.live.timers import Alarm, Throttle
from cosweep.protocol import CrowdMove, VoteCount, encode
from cosweep.runtime import clock, costs

TOP = 32
SHOW_SECONDS = 0.5
ADVICE_SECONDS = 30.0
SILENCE_SECONDS = 6.0
_SHARE_SECONDS = 0.2
_HEARTBEAT_SECONDS = 1.0
# At a ballot's close each process waits this long for the last totals of the others, and as long
# again for each that is ahead of it, so that as a rule only one writes to the log.
_TURN_SECONDS = 0.3
_FREE_SECONDS = 0.0001
_LONGEST_PAUSE_SECONDS = 3.0  # within SILENCE_SECONDS, or other processes would drop these votes


class Votes(Feature):
    topic = "votes"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._process = room.services.process
        self._box = VoteBox()
        self._others = LatestNotes[Totals](SILENCE_SECONDS)
        self._ballot: BallotName = ("", 0)
        self._mode: protocol.Audience = "watch"
        self._closes_at: int | None = None
        self._waited = False  # for the other processes, since the ballot closed
        self._played: CrowdMove | None = None
        self._shown = b""
        self._share = Throttle(_SHARE_SECONDS, self._send_share)
        self._show = Throttle(SHOW_SECONDS, self._announce)
        self._heartbeat = Alarm(self._beat)
        self._closing = Alarm(self._close_ballot)

    def cast(self, connection: Connection, vote: protocol.Vote) -> None:
        state = self.room.state
        if vote.deal != state.deal or not state.round.size.holds(vote.row, vote.col):
            return
        choice = Choice(state.round.size.index(vote.row, vote.col), vote.kind == "dig")
        if not self._is_open(choice):
            return
        shared = vote.shared and connection.role == "host"
        cast = Vote(choice, state.round.face[choice.cell], time.monotonic(), connection, shared)
        voter: Hashable
        if connection.role == "watcher":
            voter, source = connection, digest(self.room.game + connection.address)[:8]
        elif vote.voter:
            # A hash takes the same room, however long the name.
            voter, source = hash(vote.voter), RELAYED
        else:
            return
        allowed = allowance(self.room.limits, source, self._peers())
        counted = self._box.cast(voter, cast, source, allowed)
        if vote.receipt:
            connection.send(
                protocol.Receipt(row=vote.row, col=vote.col, kind=vote.kind, counted=counted)
            )
        if counted:
            if self._mode == "play" and self._closes_at is None:
                self._close_by(clock.now() + round(state.options.vote_seconds * 1000))
            self._changed()

    def follows_moves(self) -> bool:
        return self._mode != "watch"

    def on_leave(self, connection: Connection) -> None:
        voters = len(self._box)
        self._box.withdraw(connection)
        if connection.role == "host":
            self._box.withdraw_sent_by(connection)
        if len(self._box) != voters:
            self._changed()

    def on_note(self, note: bytes) -> None:
        if totals := decode_note(note, Totals):
            self._others.put(totals)
            if most := excess(
                self._box, self._process, self._peers(), self.room.limits, totals.sources
            ):
                self._box.withdraw_beyond(most)
                self._changed()
            self._show.request()
            self._keep_beating()

    def on_reset(self) -> None:
        self._played = None
        self._follow_state(list(self._box.cells))

    def on_change(self, effect: Effect) -> None:
        if self._mode == "watch" and not effect.reconfigured:
            return
        if ballot := effect.ballot:
            self._played = CrowdMove(
                ballot.number + 1, ballot.row, ballot.col, ballot.kind, ballot.votes, ballot.voters
            )
        spans = [span for change in effect.boards.values() for span in change.spans]
        self._follow_state(self._box.cells_within(spans))

    def abandon(self, ballot: BallotName) -> None:
        """Drop the votes of a ballot whose move cannot be played, so that it is not tried again."""
        if ballot == self._ballot:
            self._others.clear()
            self._clear()

    def postpone(self, ballot: BallotName) -> None:
        """Keep a ballot's votes, and close it again after its usual time."""
        if ballot == self._ballot:
            self._closes_at = None
            self._close_by(clock.now() + round(self.room.state.options.vote_seconds * 1000))
            self._share.request()

    def close(self) -> None:
        for timer in (self._share, self._show, self._heartbeat, self._closing):
            timer.close()
        if self._box:
            self.send_note(
                msgspec.msgpack.encode(Totals(self._process, self._ballot, [], None, {}))
            )

    def _is_open(self, choice: Choice) -> bool:
        state = self.room.state
        face = state.round.face
        if self._mode == "watch" or state.over or not 0 <= choice.cell < len(face):
            return False
        if face[choice.cell] == HIDDEN:
            return choice.dig or state.round.flags
        return choice.dig and face[choice.cell] == FLAG

    def _follow_state(self, touched: Iterable[int]) -> None:
        state, box = self.room.state, self._box
        mode = state.audience
        name = (state.deal, state.ballots)
        if (name, mode) != (self._ballot, self._mode) or state.over:
            self._ballot, self._mode = name, mode
            self._clear()
            return
        if box.withdraw_changed(touched, state.round.face):
            self._changed()
        elif self._others.current():
            self._show.request()
        if self._closes_at is not None:  # the host may have shortened the ballots
            self._close_by(clock.now() + round(state.options.vote_seconds * 1000))

    def _clear(self) -> None:
        had_votes, self._box = bool(self._box), VoteBox()
        self._closes_at = None
        self._closing.cancel()
        if had_votes:
            self._share.request()
        if self._shown or self._mode != "watch":
            self._show.request()

    def _changed(self) -> None:
        self._share.request()
        self._show.request()
        self._keep_beating()

    def _keep_beating(self) -> None:
        if not self._heartbeat.pending:
            self._heartbeat.set(_HEARTBEAT_SECONDS)

    def _beat(self) -> None:
        """While votes stand: end old ones, make up for lost notes, and notice a dead process."""
        if self._box:
            if self._mode == "advise":
                self._box.withdraw_before(time.monotonic() - ADVICE_SECONDS)
            self._share.request()
        self._show.request()
        if self._box or self._others.current():
            self._keep_beating()

    def _send_share(self) -> None:
        if not self.room.presence.is_shared:  # A process that comes later gets the next heartbeat.
            return
        self._charge(self._share, len(self._box.counts) * costs.SHARED_CHOICE)
        totals = totals_of(self._box, self._process, self._ballot, self._closes_at)
        self.send_note(msgspec.msgpack.encode(totals))

    def _charge(self, throttle: Throttle, seconds: float) -> None:
        """Votes on many cells are real work, and are shown less often while their payer owes."""
        if seconds > _FREE_SECONDS:
            work, payer = self.room.services.quotas.work, self.room.shares.payer()
            delay = work.delay(payer)
            throttle.slow_down(min(delay, _LONGEST_PAUSE_SECONDS))
            if delay < _LONGEST_PAUSE_SECONDS:
                work.charge(payer, seconds)

    def _peers(self) -> list[Totals]:
        return [totals for totals in self._others.current() if totals.ballot == self._ballot]

    def _count(self) -> tuple[list[VoteCount], int]:
        """The top choices of all processes together, and the number of voters."""
        counts = add_up(self._box, self._process, self._peers(), self._is_open)
        best = heapq.nsmallest(TOP, zip(map(neg, counts.values()), counts, strict=True))
        cols = self.room.state.round.size.cols
        top = [
            VoteCount(*divmod(cell, cols), "dig" if dig else "flag", -fewer)
            for fewer, (cell, dig) in best
        ]
        return top, counts.total()

    def _announce(self) -> None:
        if not self.room.loaded:
            return
        top, voters = self._count()
        heard = sum(len(totals.counts) for totals in self._peers())
        work = len(self._box.counts) * costs.COUNTED_CHOICE + heard * costs.SHARED_CHOICE
        self._charge(self._show, work)
        if not voters:
            self._closes_at = None
            self._closing.cancel()
        elif self._mode == "play":
            for totals in self._peers():
                # A note with no votes may still name the close of a ballot that has lapsed.
                if totals.counts and totals.closes_at is not None:
                    self._close_by(totals.closes_at)
        if not (voters or self._shown or self._played):
            return
        message = encode(
            protocol.Votes(
                deal=self._ballot[0],
                voters=voters,
                top=top,
                closes_at=self._closes_at,
                played=self._played,
            )
        )
        if message != self._shown:
            self._shown = message
            self.room.broadcaster.announce("votes", message)

    def _close_by(self, at: int) -> None:
        """A ballot closes at the earliest time that any process names."""
        if self._closes_at is not None and self._closes_at <= at:
            return
        self._closes_at = at
        self._closing.set((at - clock.now()) / 1000)
        self._waited = False
        self._show.request()

    def _close_ballot(self) -> None:
        if not self.room.loaded:
            self._closing.set(_TURN_SECONDS)
            return
        peers = self._peers()
        if peers and not self._waited:
            self._waited = True
            ahead = sum(totals.process < self._process for totals in peers)
            self._closing.set(_TURN_SECONDS * (1 + ahead if self._box else 1 + len(peers)))
            return
        top, voters = self._count()
        if top:
            self.room.feature(Crowd).play(self._ballot, top[0], voters)
        else:
            self._clear()
