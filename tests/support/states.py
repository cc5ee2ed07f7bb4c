"""A game's state with no server: events go straight into `apply`, at times that the test sets."""

from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.opening import GamePlan, RoundPlan, first_opening, next_opening
from cosweep.game.roster import digest
from cosweep.game.state import GameState
from tests.support.boards import minefield
from tests.support.logs import snapshot_of


class Script:
    """Players 1 to `players` are seated, and 1 is the host. The mines are those of `picture`."""

    def __init__(self, picture, players=2, lives=9, keep=20, flags=True, audience="watch", **mode):
        self.field = field = minefield(picture)
        size = (field.size.rows, field.size.cols, field.mines)
        settings = entries.RoundSettings(
            None, *size, "opening", lives, flags, False, True, False, None, None
        )
        roster = entries.Roster(digest("host"), "invite")
        options = entries.GameOptions(audience=audience)
        plan = GamePlan(RoundPlan(settings, entries.ModeSettings(**mode)), options)
        opening = first_opening("d0", plan, roster, keep)
        self.state, self.now = GameState(1, opening), 1_000_000
        self.log = [entries.Batch(1, self.now, [opening])]
        self.effect, self.keep = None, keep
        for _ in range(players):
            self.join()

    def apply(self, event):
        """The code of the event's refusal, or None."""
        self.log.append(batch := entries.Batch(1, self.now, [event]))
        self.effect = apply(self.state, len(self.log), batch, 0)
        assert self.effect.fault is None, self.effect.fault
        return self.effect.refusals[0].code if self.effect.refusals else None

    def join(self):
        player = self.state.roster.last_seat + 1
        key = digest("host" if player == 1 else self.state.roster.play_key)
        return self.apply(entries.Join(key, digest(f"t{player}"), f"P{player}", False, 99, None))

    def reveal(self, player, row, col):
        if self.state.round.started_at is not None:
            return self.apply(entries.Reveal(player, None, row, col))
        mines = (self.state.deal, self._next_deal(), self.field.pack())
        return self.apply(entries.FirstReveal(player, None, row, col, *mines))

    def flag(self, player, row, col, on=True):
        return self.apply(entries.Flag(player, None, row, col, on))

    def chord(self, player, row, col, marks=None):
        return self.apply(entries.Chord(player, None, row, col, marks))

    def start(self, online=None, wait=3000):
        online = list(self.state.roster.seats) if online is None else online
        event = entries.Start(self.state.deal, self._next_deal(), self.field.pack(), online)
        refusal = self.apply(event)
        self.now += wait
        return refusal

    def ballot(self, kind, row, col, number=None):
        state = self.state
        number = state.ballots if number is None else number
        mines = {"next_deal": self._next_deal(), "mines": self.field.pack()}
        return self.apply(entries.Ballot(state.deal, number, kind, row, col, votes=3, **mines))

    def next_round(self, keep=None, **mode):
        state = self.state
        mode = entries.ModeSettings(**mode) if mode else state.mode.settings
        plan, keep = RoundPlan(state.opening.settings, mode), self.keep if keep is None else keep
        return self.apply(next_opening(state, self._next_deal(), plan, None, keep))

    def shown(self, feed=0):
        return snapshot_of(self.state, feed)

    def rows(self, feed=0):
        return self.field.size.split(self.shown(feed)["board"])

    def points(self, feed=0):
        return dict(self.shown(feed)["points"])

    def _next_deal(self):
        return f"d{len(self.log)}"
