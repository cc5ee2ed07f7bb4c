"""The review of a finished round, and the odds before each of its moves."""

import asyncio
import random

import pytest

from cosweep.replay import review
from cosweep.runtime import clock
from cosweep.runtime.solver_pool import SolverPool
from tests.support.inprocess import serve
from tests.support.layouts import around, cells_showing, grade_by_counting, risks
from tests.support.rounds import fault, patched, same_deal, table


async def play_at_random(host, chance):
    """Reveals, flags and chords, right or wrong."""
    while host.board.status == "ongoing":
        rows = host.board.rows()
        hidden, numbers = cells_showing(rows, "#"), cells_showing(rows, "12")
        if not hidden:
            await host.flag(*cells_showing(rows, "F")[0], False)
        elif numbers and chance.random() < 0.6:
            await host.chord(*chance.choice(numbers))
        elif numbers and chance.random() < 0.3:
            await host.flag(*chance.choice(hidden))
        else:
            await host.reveal(*chance.choice(hidden))


async def test_grades_and_odds_match_a_count_of_every_layout(server):
    grades, kinds = set(), set()
    for seed in range(8):
        settings = {"rows": 3, "cols": 5, "mines": 3, "lives": 4, "first_click": "safe"}
        async with table(server.url, seed=seed, **settings) as game:
            await play_at_random(game.host, random.Random(seed))
            record, rows = await game.round(), (await game.get("/1/review")).json()["moves"]
            digs = [index for index, move in enumerate(record["moves"]) if move["type"] != "flag"]
            assert [row["move"] for row in rows] == digs
            faces = ["#" * 15, *patched(record)]
            for row in rows:
                move, face = record["moves"][row["move"]], faces[row["move"]]
                board, aimed = [face[:5], face[5:10], face[10:]], {(move["row"], move["col"])}
                if move["type"] == "chord":
                    aimed = around(board, *aimed) & set(cells_showing(board, "#"))
                grade, *risk = grade_by_counting(board, 3, aimed)
                assert (row["grade"], [row["risk"], row["best_risk"]]) == (
                    grade,
                    pytest.approx(risk),
                )
                odds = (await game.get(f"/1/review/{row['move']}")).json()["probability"]
                counted = risks(board, 3)
                assert {(r, c): odds[r][c] for r, c in counted} == pytest.approx(counted)
                grades.add(grade)
                kinds.add(move["type"])
    assert grades == {"first", "sure", "blunder", "needless", "forced"}
    assert kinds == {"reveal", "chord"}


@pytest.mark.parametrize(
    ("pause", "grade", "left_out"), [(999, "forced", [1]), (1000, "blunder", [])]
)
async def test_a_teammates_last_second_is_left_out_where_that_is_kinder(
    tmp_path, monkeypatch, pause, grade, left_out
):
    start = clock.now()
    async with (
        serve(data=tmp_path) as url,
        table(url, ["*...*."]) as game,
        game.guest("Bo") as bo,
    ):
        for player, col, at in [(game.host, 1, 0), (bo, 2, 5000), (game.host, 0, 5000 + pause)]:
            monkeypatch.setattr(clock, "now", lambda at=at: start + 60_000 + at)
            await player.reveal(0, col)
            await same_deal(game.host, bo)
        row = (await game.get("/1/review")).json()["moves"][-1]
    assert (row["grade"], row["left_out"]) == (grade, left_out)


async def test_a_review_is_worked_out_once_and_only_when_asked(tmp_path, monkeypatch):
    jobs, run = [], SolverPool.run

    async def noting(pool, address, job, *args, **options):
        jobs.append(job.__name__)
        return await run(pool, address, job, *args, **options)

    monkeypatch.setattr(SolverPool, "run", noting)
    async with serve(data=tmp_path) as url, table(url, ["*..."]) as game:
        await game.host.reveal(0, 3)
        await game.round()
        assert jobs == []
        replies = await asyncio.gather(*(game.get("/1/review") for _ in range(5)))
        replies.append(await game.get("/1/review"))
    assert {reply.status_code for reply in replies} == {200}
    assert jobs == ["read_digs", "grade_some"]


async def test_moves_past_the_limit_on_work_are_unknown(tmp_path, monkeypatch):
    monkeypatch.setattr(review, "MAX_JOBS", 0)
    async with serve(data=tmp_path) as url, table(url, ["*..."]) as game:
        await game.host.reveal(0, 3)
        (row,) = (await game.get("/1/review")).json()["moves"]
    assert (row["grade"], row["risk"], row["exact"]) == ("unknown", None, False)


async def test_a_round_in_play_has_no_review(server):
    async with table(server.url, ["*..."]) as game:
        await game.host.reveal(0, 1)
        assert fault(await game.get("/1/review")) == (409, "ongoing")
        assert fault(await game.get("/1/review/0")) == (409, "ongoing")


@pytest.mark.parametrize("move", ["1", "-1", "first"])
async def test_there_are_no_odds_for_a_move_that_was_not_made(server, move):
    async with table(server.url, ["*..."]) as game:
        await game.host.reveal(0, 0)
        assert fault(await game.get(f"/1/review/{move}")) == (404, "not_found")


async def test_a_board_of_over_ten_thousand_cells_is_not_reviewed(server):
    async with table(server.url, rows=100, cols=101, mines=0) as game:
        await game.host.reveal(0, 0)
        assert fault(await game.get("/1/review")) == (413, "too_large")
