"""The pages as the server puts them together."""

import json
import re

import pytest

from cosweep.game.presets import PRESETS

GAME = "A" * 16


@pytest.mark.parametrize("path", ["/", f"/g/{GAME}", f"/g/{GAME}/rounds/1"])
async def test_every_page_has_the_one_head_with_the_servers_presets(visit, path):
    page = (await visit.http.get(path)).text
    assert page.count('<base href="/">') == 1
    rules = json.loads(re.search(r'id="rules">(.*?)</script>', page)[1])
    assert rules["presets"]["expert"] == PRESETS["expert"]._asdict()
