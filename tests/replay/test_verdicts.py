import pytest

from cosweep.replay import postmortem
from tests.support.inprocess import serve
from tests.support.rounds import same_deal, table
from tests.support.waiting import eventually


async def hits_after(url, picture, *cols, **settings):
    """Reveal these cells of the first row in turn."""
    async with table(url, picture, **settings) as game:
        for col in cols:
            await game.host.reveal(0, col)
        return (await game.round())["hits"]


async def test_a_forced_guess_comes_with_its_odds(server):
    (hit,) = await hits_after(server.url, ["*.*..."], 3, 2)
    assert (hit["move"], hit["row"], hit["col"]) == (1, 0, 2)
    assert (hit["verdict"], hit["exact"], hit["safe_cell"]) == ("forced", True, None)
    assert (hit["risk"], hit["best_risk"]) == pytest.approx((1 / 2, 1 / 3))


async def test_an_unprotected_first_reveal_is_a_forced_guess(server):
    (hit,) = await hits_after(server.url, ["*..."], 0)
    assert (hit["verdict"], hit["risk"]) == ("forced", 0.25)


async def test_a_needless_risk_shows_the_cell_that_was_safe(server):
    (hit,) = await hits_after(server.url, ["*..."], 1, 0)
    assert (hit["verdict"], hit["risk"], hit["best_risk"]) == ("risk", 0.5, 0)
    assert (hit["safe_cell"], hit["because"]) == ([0, 3], [[0, 1]])


async def test_a_provable_mine_shows_the_numbers_that_proved_it(server):
    (hit,) = await hits_after(server.url, ["..*.*"], 0, 2)
    assert (hit["verdict"], hit["risk"], hit["because"]) == ("provable", 1, [[0, 1]])


async def test_a_proof_that_needs_the_total_of_mines_says_so(server):
    (by_total,) = await hits_after(server.url, ["*..*"], 1, 3)
    (by_number,) = await hits_after(server.url, ["..*.*"], 0, 2)
    assert (by_total["verdict"], by_total["counts_mines"]) == ("provable", True)
    assert by_number["counts_mines"] is False


async def test_a_chord_through_a_wrong_flag_says_whose_flag_it_was(server):
    async with table(server.url, ["*..."]) as game, game.guest("Bo") as bo:
        await bo.reveal(0, 1)
        await same_deal(game.host, bo)
        await bo.flag(0, 2)
        await eventually(lambda: game.host.board[0, 2] == "F", "Bo's flag")
        await game.host.chord(0, 1)
        (hit,) = (await game.round())["hits"]
    assert (hit["verdict"], hit["player"], hit["col"]) == ("wrong_flag", game.host.player, 0)
    assert hit["wrong_flags"] == [[bo.player, 0, 2]]


async def test_a_chord_that_hits_two_mines_explains_both(server):
    async with table(server.url, ["*.*", "..."]) as game:
        await game.host.reveal(0, 1)
        await game.host.flag(1, 0)
        await game.host.flag(1, 1)
        await game.host.chord(0, 1)
        hits = (await game.round())["hits"]
    assert [(hit["move"], hit["col"], len(hit["wrong_flags"])) for hit in hits] == [
        (3, 0, 2),
        (3, 2, 2),
    ]


async def test_each_life_is_judged_on_the_board_as_it_then_stood(server):
    hits = await hits_after(server.url, ["*.*."], 0, 1, 2, 3, lives=3)
    assert [(hit["move"], hit["verdict"], hit["risk"]) for hit in hits] == [
        (0, "forced", 0.5),
        (2, "provable", 1),
    ]


async def test_past_the_limits_only_the_hit_that_ends_the_round_is_judged(redis, monkeypatch):
    monkeypatch.setattr(postmortem, "MAX_JUDGED", 1)
    monkeypatch.setattr(postmortem, "MAX_HITS", 2)
    async with serve(redis.url) as url:
        hits = await hits_after(url, ["****."], 0, 1, 2, 3, lives=4)
    verdicts = [(hit["col"], hit["verdict"], hit["risk"]) for hit in hits]
    assert verdicts == [(0, "forced", 0.8), (1, "unknown", None), (3, "forced", 0.5)]


async def test_a_busy_solver_costs_the_verdicts_but_not_the_replay(redis):
    async with serve(redis.url, solver_jobs=0) as url:
        (hit,) = await hits_after(url, ["*."], 0)
    assert hit["verdict"] == "unknown"
