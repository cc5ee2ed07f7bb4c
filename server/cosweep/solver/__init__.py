"""What can be known from the visible board, and boards that need no guess. All pure."""

from cosweep.solver.analysis import Analysis, analyse
from cosweep.solver.grading import MoveGrade, grade_move
from cosweep.solver.levels import grade_board
from cosweep.solver.noguess import NoGuessPlacement
from cosweep.solver.position import InvalidPosition

__all__ = [
    "Analysis",
    "InvalidPosition",
    "MoveGrade",
    "NoGuessPlacement",
    "analyse",
    "grade_board",
    "grade_move",
]
