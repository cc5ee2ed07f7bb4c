"""The same storm over a game that uses all of format 2: races, stuns, chat, ballots and knocks."""

from collections import Counter

import msgspec

from cosweep.game import entries
from cosweep.live.features.chat import StoredLine
from tests.faults.simulation.clock import run_in_virtual_time
from tests.faults.simulation.storm import BOARD, SIDE, Storm

ROUNDS = [{"teams": 2, "stun": 0.3}, {"teams": 3, "show_boards": True}, {"stun": 0.5}, {}]


def simulate_party(seed):
    """Raises an AssertionError if a promise is broken."""
    return run_in_virtual_time(Party(seed).run())


class Party(Storm):
    storm_seconds = 14
    calm_seconds = 25  # the crowd may still play a ballot, and start a round

    def __init__(self, seed):
        super().__init__(seed)
        self.settings = BOARD | self.dice.choice(ROUNDS)
        self.settings |= {"audience": "play", "vote_seconds": 2, "knocking": True}

    async def act(self, visitor):
        dice, role = self.dice, visitor.welcome["role"]
        someone = dice.choice(visitor["players"] or [{"id": 1}])["id"]
        if role == "watcher":
            cell = {"row": dice.randrange(SIDE), "col": dice.randrange(SIDE)}
            await visitor.say(
                "vote", deal=visitor["deal"], kind=dice.choice(["dig", "flag"]), **cell
            )
            await visitor.say("knock", name="Kim")
        elif visitor["race"] and visitor["started_at"] is None and self.log.befalls(0.3):
            await visitor.send("team", team=dice.choice([None, 1, 2, 2]))
            await visitor.send("start", deal=visitor["deal"])
        elif self.log.befalls(0.02):
            text = str(dice.random())
            visitor.lines[await visitor.send("say", text=text)] = text
        elif role != "host" or not self.log.befalls(0.05):
            await super().act(visitor)
        elif knocks := [
            knock for told in visitor.heard("knocks")[-1:] for knock in told["waiting"]
        ]:
            await visitor.send("admit", knock=knocks[0]["knock"])
            await visitor.send("configure", settings={"title": str(dice.random())})
        else:
            await visitor.send("remove", player=someone, erase=True)

    async def next_round(self, visitor):
        if visitor["status"] == "ongoing" and not self.log.befalls(0.2):
            return  # a race needs three seconds to get going
        settings = BOARD | self.dice.choice(ROUNDS) if visitor.welcome["role"] == "host" else None
        await visitor.send("new_round", deal=visitor["deal"], settings=settings)

    def audit(self, present):
        super().audit(present)
        for history in [*self.log.lost_histories, self.log.history]:
            played = Counter((e.deal, e.number) for e in self.taken(history, entries.Ballot))
            assert max(played.values(), default=1) == 1, "a ballot was played twice"
        lines = self.log.chat(self.game.id)
        stored = Counter(msgspec.msgpack.decode(line.data, type=StoredLine).text for line in lines)
        assert max(stored.values(), default=1) == 1, "a line was stored twice"
        for visitor in self.visitors:
            if visitor.connected and visitor.id:
                assert set(visitor.chat) <= stored.keys(), (
                    "a client shows a line that is not stored"
                )
