import pytest

from cosweep.solver import analyse


async def test_a_puzzle_lists_every_safe_cell_with_its_proof(visit):
    puzzle = (await visit.http.get("/api/puzzle?logic=medium&seed=4")).json()
    analysis = analyse(puzzle["rows"], puzzle["mines"])
    assert (puzzle["seed"], puzzle["logic"], analysis.logic) == (4, "medium", "medium")
    assert set(map(tuple, puzzle["safe"])) == analysis.safe
    assert {(proof["row"], proof["col"]) for proof in puzzle["proofs"]} == analysis.safe


async def test_a_seed_that_the_server_picked_repeats_its_puzzle(visit):
    puzzle = (await visit.http.get("/api/puzzle?logic=hard")).json()
    assert (await visit.http.get(f"/api/puzzle?logic=hard&seed={puzzle['seed']}")).json() == puzzle


@pytest.mark.parametrize("query", ["logic=expert", "seed=-1", "seed=x", f"seed={2**53}"])
async def test_a_bad_level_or_seed_is_named(visit, query):
    reply = await visit.http.get(f"/api/puzzle?{query}")
    assert reply.status_code == 400
    assert reply.json()["error"]["message"].startswith(query.partition("=")[0])
