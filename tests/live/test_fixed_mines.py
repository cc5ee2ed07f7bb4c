"""Changing the rules of a round whose mines were fixed in advance."""


async def test_a_repeated_board_tells_what_the_host_asked_for(visit):
    host = await (await visit.create(no_guess=True)).host()
    assert "fixed_mines" not in host["settings"]
    await host.reveal(4, 4)
    await host.new_round(same_board=True)
    assert not host["settings"]["no_guess"]
    asked = {"layout": False, "first_click": "opening", "no_guess": True}
    assert host["settings"]["fixed_mines"] == asked


async def test_new_settings_can_keep_the_layout(visit):
    host = await (await visit.create("..*")).host()
    assert await host.new_round(settings={"lives": 2}, keep_layout=True) is None
    await host.reveal(0, 2)
    assert (host["board"], host["lives"]) == ("##X", 1)


async def test_a_random_board_has_no_layout_to_keep(visit):
    host = await (await visit.create()).host()
    assert await host.new_round(settings={}, keep_layout=True) == "invalid_settings"
