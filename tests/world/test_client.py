"""`cosweep.client` in the world."""

import pytest

from cosweep import OutOfBounds
from cosweep.client import Refused, Unreachable, join_world
from tests.support.diggers import true_view
from tests.support.waiting import eventually
from tests.support.worlds import in_reach, new_world, partly_cleared, stored_world


def view(board):
    top, left, rows, cols = board.window
    cells = [(row, col) for row in range(top, top + rows) for col in range(left, left + cols)]
    return {cell: (board[cell], board.owners.get(cell)) for cell in cells}


async def test_the_mirror_follows_moves_and_pans(start, on_redis):
    state = partly_cleared(100, share=0.3, seats=5)
    url = (await start(state)).url
    async with join_world(url, token="token-2") as ann, join_world(f"{url}/world#5,5") as bob:
        await bob.look(-5, 20, 60, 200)
        assert (bob.board.window, bob.player, ann.player) == ((0, 20, 55, 80), None, 2)
        for cell in in_reach(state, mine=False)[:40]:
            await ann.reveal(*cell)
        await bob.look(10, 5, 70, 70)
        truth = true_view(await stored_world(**on_redis), view(bob.board))
        await eventually(lambda: view(bob.board) == truth)
        with pytest.raises(OutOfBounds, match="outside the window"):
            bob.board[9, 5]


async def test_a_client_comes_back_to_its_seat_and_its_window(start):
    state = new_world()
    async with join_world((await start(state)).url) as ann:
        await ann.look(0, 0)
        with pytest.raises(Refused, match="Take a seat"):
            await ann.reveal(*await ann.find())
        await ann.sit()
        ann._line._pending.connection.abort()
        await ann.flag(*(mine := in_reach(state, mine=True)[0]))
        assert (ann.board[mine], ann.board.owners, ann.board.me.points) == ("F", {mine: 1}, 1)


async def test_a_server_without_a_world_cannot_be_joined(start):
    with pytest.raises(Unreachable, match="404"):
        async with join_world((await start(world_side=0)).url):
            pass
