import json
import random

import pytest

from cosweep.game.owners import Owners
from cosweep.live.fanout import owners_json
from cosweep.protocol import encode


@pytest.mark.parametrize("last_player", [0, 254, 255, 70_000])
def test_owners_hold_and_encode_what_a_dict_would(last_player):
    dice, owners, plain = random.Random(last_player), Owners(12_000), {}
    for step in range(9000):
        cell = dice.randrange(12_000) if step else 0
        if cell in plain:
            del owners[cell], plain[cell]
        else:
            owners[cell] = plain[cell] = min(step * 10, last_player)
        if step in (0, 100, 8999):
            assert (dict(owners), len(owners)) == (plain, len(plain))
            pairs = json.loads(encode(owners_json.encodable(owners)))
            assert pairs == sorted(map(list, plain.items()))
