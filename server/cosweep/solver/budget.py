"""Work is counted, not timed, so that an answer is the same on every machine."""

UNLIMITED = 2**62


class OutOfBudget(Exception):
    """The work was given up. Whoever set the budget falls back on something cheaper."""


class Budget:
    """Steps left to spend. A step is about one turn of an inner loop."""

    __slots__ = ("steps",)

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Pay before working. A refused sum is not taken, so smaller jobs may still fit."""
        if steps > self.steps:
            raise OutOfBudget
        self.steps -= steps
