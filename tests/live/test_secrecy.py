"""What a racer or an outsider is told depends neither on unseen mines nor on the rivals' moves.

Each seed plays two games. Team 1 does the same in both and uncovers the same. The mines that it
has not seen lie elsewhere, and team 2 plays another game altogether.
"""

import json
import random

import pytest

from cosweep.live.mine_layer import MineLayer
from tests.support.boards import minefield
from tests.support.inprocess import serve
from tests.support.model import Model
from tests.support.peers import Visit

SIDE, MINES = 12, 30
CELLS = [(row, col) for row in range(SIDE) for col in range(SIDE)]
MIDDLE = (SIDE // 2, SIDE // 2)
# Chance, the clock, and counts of entries. Progress is what the contract lets rivals know.
UNTOLD = {"seq", "from", "deal", "started_at", "now", "at", "token", "play_key", "updated_at"}


def picture(mines):
    return ["".join(".*"[(row, col) in mines] for col in range(SIDE)) for row in range(SIDE)]


def two_worlds(dice):
    """Team 1's moves, and two minefields that those moves cannot tell apart."""
    model = Model(picture(()))
    free = sorted(set(CELLS) - model.around(*MIDDLE) - {MIDDLE})
    model = Model(picture(mines := set(dice.sample(free, MINES))), lives=99)
    model.reveal(*MIDDLE)
    moves = []
    for _ in range(12):
        kind = dice.choice(["reveal", "flag", "flag", "chord"])
        cell = dice.choice(sorted(model.revealed) if kind == "chord" else CELLS)
        model.play((kind, *cell))
        moves.append((kind, *cell))
    seen = model.revealed.union(*(model.around(*cell) for cell in model.revealed - mines))
    unseen = sorted(set(CELLS) - seen)
    others = (mines & seen) | set(dice.sample(unseen, len(mines - seen)))
    return moves, mines, others


def told(value):
    if isinstance(value, list):
        return [told(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "place" in value and value["team"] == 2:
        value = {key: value[key] for key in value.keys() - {"safe_left", "lives", "out_at"}}
    if "stunned" in value:
        value = value | {"stunned": [player for player, _ in value["stunned"]]}
    return {key: told(item) for key, item in value.items() if key not in UNTOLD}


def story(peer, racing):
    """Messages in order, without the diffs that told only of progress; and all that was pointed."""
    messages, pointed = [], set()
    for message in told(peer.messages):
        if message["type"] == "presence":
            pointed |= {tuple(mark[:3]) for mark in message["cursors"] + message["pings"]}
        elif (
            message["type"] != "diff"
            or message["cells"]
            or set(message) - {"type", "cells", "race"}
        ):
            messages.append(message)
    assert pointed <= ({(1, 0, 0)} if racing else set())
    return messages


async def play(visit, monkeypatch, skip_time, moves, mines, rival_dice):
    async def draw(*_):
        return minefield(picture(mines)).pack()

    monkeypatch.setattr(MineLayer, "draw", draw)
    game = await visit.create(rows=SIDE, cols=SIDE, mines=MINES, teams=2, lives=12, stun=1)
    ada, rival = await game.host(name="Ada"), await game.player(name="Bob")
    await ada.catches_up(rival)
    watcher = await game.join(team=2)
    await ada.ask("start", deal=ada["deal"])
    await watcher.catches_up(ada)
    late = await game.player(name="Cy", team=2)
    await ada.until(lambda: len(ada["players"]) == 3)
    await watcher.catches_up(late)
    await ada.say("cursor", row=0, col=0)
    reckless = rival_dice.random() < 0.5  # such a rival runs out of lives
    for kind, row, col in moves:
        skip_time(3)
        aim = dict(
            zip(
                ("row", "col"), rival_dice.choice(sorted(mines) if reckless else CELLS), strict=True
            )
        )
        await rival.say(rival_dice.choice(["cursor", "ping"]), **aim)
        await rival.ask(
            "reveal" if reckless else rival_dice.choice(["reveal", "flag"]), on=True, **aim
        )
        await ada.catches_up(rival)
        await ada.ask(kind, row=row, col=col, on=True)
    await rival.ask("say", text=str(rival_dice.random()))
    await ada.ask("say", text="ours")
    for peer in (watcher, late):
        await peer.catches_up(ada)
    assert ada["status"] == "ongoing"
    paths = ["", "?team=1", "?team=2", "/rounds", "/rounds/1?team=2", "/rounds/1/board.txt"]
    replies = [await visit.http.get(f"/api/games/{game.id}{path}") for path in paths]
    http = [(reply.status_code, told(json.loads(reply.text))) for reply in replies]
    chats = [[m for m in story(peer, peer is ada) if m["type"] == "chat"] for peer in (ada, late)]
    games = [
        [m for m in story(peer, peer is ada) if m["type"] != "chat"]
        for peer in (ada, watcher, late)
    ]
    return games, chats, http


@pytest.mark.parametrize("seed", range(12))
async def test_a_racer_and_outsiders_learn_nothing_of_unseen_mines_or_rivals_moves(
    redis, monkeypatch, skip_time, seed
):
    dice = random.Random(seed)
    moves, mines, others = two_worlds(dice)
    async with serve(redis.url) as url, Visit(url) as visit:
        one = await play(visit, monkeypatch, skip_time, moves, mines, dice)
        two = await play(visit, monkeypatch, skip_time, moves, others, dice)
    assert mines != others
    assert one == two
