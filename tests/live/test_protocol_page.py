"""docs/protocol.md tells the truth."""

import json
import re
from typing import get_args

from cosweep import protocol
from cosweep.protocol.world import WorldCommand, WorldMessage, WorldSignal
from tests.support.needs import ROOT

PAGE = (ROOT / "docs" / "protocol.md").read_text("utf-8")
UNPROMPTED = ("presence", "chat")
TIMES = ("now", "started_at", "ended_at")


async def test_the_example_is_what_the_server_says(visit):
    game = await visit.create(**json.loads(re.search(r'`(\{"layout".*?\})`', PAGE)[1]))
    peer, chance = await visit.connect(game.id), {"PLAY_KEY": game.created["play_key"]}
    example = re.search(r"```text\n(→.*?)```", PAGE, re.S)[1]
    heard = 0

    def told():
        return [message for message in peer.messages if message["type"] not in UNPROMPTED]

    for arrow, text in re.findall(r"([→←])([^→←]*)", example):
        shown = json.loads(text)
        if arrow == "→":
            await peer.socket.send(re.sub(r"PLAY_KEY|DEAL_\d", lambda name: chance[name[0]], text))
            continue
        real = (await peer.until(lambda skip=heard: told()[skip:]))[0]
        heard += 1
        for field, value in shown.items():
            if isinstance(value, str) and re.fullmatch(r"[A-Z][A-Z_\d]+", value):
                shown[field] = chance.setdefault(value, real[field])
            elif field in TIMES and value and real[field]:
                shown[field] = real[field]
        assert real == shown
    assert peer["status"] == "won"


def test_every_message_and_setting_is_named():
    kinds = get_args(protocol.Command | protocol.Signal | protocol.ServerMessage)
    kinds += get_args(WorldCommand | WorldSignal | WorldMessage)
    names = [kind.__struct_config__.tag for kind in kinds]
    names += protocol.Settings.__struct_fields__
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []
