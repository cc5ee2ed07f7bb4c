"""The route that makes puzzles."""

import secrets

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.core.placement import MAX_SEED
from cosweep.core.sentences import wording
from cosweep.game.presets import LEVELS
from cosweep.protocol.coaching import Puzzle, PuzzleProof
from cosweep.protocol.errors import BadMessage
from cosweep.solver.puzzles import make_puzzle
from cosweep.web.replies import reply
from cosweep.web.state import address_of, app_state

_PICKED_SEEDS = 10**9  # few enough digits for a link that is shared


async def show_puzzle(request: Request) -> Response:
    logic = request.query_params.get("logic", "easy")
    if logic not in LEVELS:
        raise BadMessage("logic must be easy, medium or hard.")
    seed, solver = _seed(request), app_state(request).registry.services.solver
    made = await solver.run(address_of(request), make_puzzle, logic, seed)
    proofs = [
        PuzzleProof(
            row=proof.cell.row,
            col=proof.cell.col,
            because=list(proof.because),
            reason=str(proof.reason),
            **wording(proof.reason),
        )
        for proof in made.proofs
        if proof.cell
    ]
    return reply(
        Puzzle(
            seed=seed,
            logic=logic,
            rows=made.rows,
            mines=made.mines,
            safe=sorted((proof.row, proof.col) for proof in proofs),
            probability=made.probability,
            proofs=proofs,
        )
    )


def _seed(request: Request) -> int:
    text = request.query_params.get("seed")
    if text is None:
        return secrets.randbelow(_PICKED_SEEDS)
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and int(text) <= MAX_SEED):
        raise BadMessage("seed must be a whole number, from 0 and below 2⁵³.")
    return int(text)


ROUTES = [Route("/api/puzzle", show_puzzle)]
