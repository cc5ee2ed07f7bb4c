"""Players for the screenshots, whose moves the solver chooses."""

import itertools
import random

from cosweep import Cell, SeededPlacement, Size
from cosweep.solver import analyse
from tests.support.waiting import eventually

SEED = 7


class Crew:
    """Players who each work outwards from a spot of their own."""

    def __init__(self, players, rows, cols, mines, first):
        self.players, self.rows, self.cols, self.mines = players, rows, cols, mines
        self.first = first
        self.field = SeededPlacement(SEED).lay(Size(rows, cols), mines, Cell(*first), "opening")
        self.spots = [(0, 0), (rows, cols // 2), (0, cols)]
        self.chance = random.Random(SEED)

    def hidden(self, player):
        cells = itertools.product(range(self.rows), range(self.cols))
        return [cell for cell in cells if player.board[cell] == "#"]

    async def play(self, turns):
        if self.players[0].board[self.first] == "#":
            await self.players[0].reveal(*self.first)
        for _ in range(turns):
            seat = self.chance.randrange(len(self.players))
            player = self.players[seat]
            await self.catch_up(player)
            if player.board.status != "ongoing":
                return
            cell = self.spots[seat] = self._choose(player, self.spots[seat])
            await player.point(*cell)
            await (player.flag if self.field.mask[cell] else player.reveal)(*cell)

    async def assist(self, tab, turns):
        """The host makes some moves too, through the page."""
        player = self.players[0]
        for _ in range(turns):
            await self.catch_up(player)
            cell = self._choose(player, self.first)
            await tab.click(*cell, "right" if self.field.mask[cell] else "left")
            await eventually(lambda cell=cell: player.board[cell] != "#")
        await tab.page.mouse.move(0, 0)

    async def blunder(self):
        player = self.players[1]
        await self.catch_up(player)
        mines = [cell for cell in self.hidden(player) if self.field.mask[cell]]
        await player.reveal(*_nearest(mines, self.spots[1]))

    async def catch_up(self, player):
        await eventually(lambda: player.board.seq == max(p.board.seq for p in self.players))

    def proven(self, player):
        """The hidden cells that are sure to be safe, or sure to be mines."""
        face = [[player.board[r, c] for c in range(self.cols)] for r in range(self.rows)]
        known = analyse(["".join(row) for row in face], self.mines)
        return [cell for cell in self.hidden(player) if cell in known.safe or cell in known.mines]

    def _choose(self, player, spot):
        lucky = [cell for cell in self.hidden(player) if not self.field.mask[cell]]
        return _nearest(self.proven(player) or lucky, spot)


def _nearest(cells, spot):
    return min(cells, key=lambda cell: (cell[0] - spot[0]) ** 2 + (cell[1] - spot[1]) ** 2)
