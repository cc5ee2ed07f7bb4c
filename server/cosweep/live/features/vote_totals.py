"""What a process tells the others of its votes, and how their totals are added up and limited."""

from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from cosweep.live.features.crowd import BallotName
from cosweep.live.features.vote_box import Choice, VoteBox
from cosweep.live.notes import Note
from cosweep.runtime.limits import Limits

RELAYED = b"relayed"  # the source of all relayed votes, in place of an address

Counts = list[tuple[int, bool, int]]
"""Each a cell, whether to dig it, and its votes."""


class Totals(Note):
    ballot: BallotName
    counts: Counts
    closes_at: int | None
    sources: dict[bytes, int]  # those with several voters, which keeps the note short
    shared: Counts = msgspec.field(default_factory=list)  # part of `counts`


def totals_of(box: VoteBox, process: str, ballot: BallotName, closes_at: int | None) -> Totals:
    counts = [(*choice, count) for choice, count in box.counts.items()]
    sources = {source: count for source, count in box.sources.items() if count > 1}
    shared = [(*choice, count) for choice, count in box.shared.items()]
    return Totals(process, ballot, counts, closes_at, sources, shared)


def allowance(limits: Limits, source: bytes, others: list[Totals]) -> float:
    """How many voters a source may have here, beside those that it has on these processes."""
    most = limits.relayed_voters if source == RELAYED else limits.address_voters
    return most - sum(totals.sources.get(source, 0) for totals in others)


def excess(
    box: VoteBox, process: str, others: list[Totals], limits: Limits, sources: Iterable[bytes]
) -> dict[bytes, float]:
    """Those of these sources that have too many voters here, each with its allowance.

    Processes may take a source's last places at once. Those that hold fewer then yield.
    """
    most = {}
    for source in sources:
        if held := box.sources.get(source):
            ahead = [p for p in others if (p.sources.get(source, 0), p.process) > (held, process)]
            if held > (allowed := allowance(limits, source, ahead)):
                most[source] = allowed
    return most


def add_up(
    box: VoteBox, process: str, others: list[Totals], is_open: Callable[[Choice], bool]
) -> Counter[Choice]:
    def still_open(counts: Counts) -> Counter[Choice]:
        """Another process may not have seen a cell change yet."""
        choices = ((Choice(cell, dig), count) for cell, dig, count in counts)
        return Counter({choice: count for choice, count in choices if is_open(choice)})

    counts, copies = box.counts, {process: box.shared}
    for totals in others:
        counts = counts + still_open(totals.counts)
        copies[totals.process] = still_open(totals.shared)
    # Two tabs that relay one chat may reach two processes. Only the fullest copy counts.
    for name in sorted(copies, key=lambda name: (copies[name].total(), name))[:-1]:
        counts = counts - copies[name]
    return counts
