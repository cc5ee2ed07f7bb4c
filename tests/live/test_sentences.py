"""What a socket is told comes with the key and values from which a page words it."""


def worded(message):
    return message["key"].format_map(message["args"])


async def test_an_error_has_its_values_apart_from_its_key(visit):
    ada = await (await visit.create("*..*", stun=5, lives=2)).player()
    await ada.reveal(0, 0)
    await ada.reveal(0, 1)
    (error,) = ada.heard("error")
    assert (worded(error), list(error["args"])) == (error["message"], ["n"])


async def test_a_refused_setting_is_named(visit):
    host = await (await visit.create()).host()
    await host.new_round(settings={"lives": 0})
    await host.ask("configure", settings={"open": "yes"})
    assert [error["field"] for error in host.heard("error")] == ["lives", "open"]


async def test_the_reason_for_a_close_or_for_no_place_in_the_queue_has_a_key(visit):
    game = await visit.create()
    stranger, watcher = await game.knock(sit=True), await game.watcher()
    await stranger.closed()
    await watcher.say("knock", name="Ada")
    (error,), queued = stranger.heard("error"), await watcher.hears("queued")
    assert (worded(error), worded(queued)) == (error["message"], queued["reason"])
