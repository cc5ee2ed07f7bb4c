"""World format 1 is frozen: a stored world must open, whole, in every later release.

`format1/` has the entries of a world and a half, and its saved state after the first 16 of them.
Add other samples beside them, but never make these anew.
"""

from pathlib import Path
from typing import get_args

import pytest

from cosweep.game.entries import Unreadable
from cosweep.game.roster import digest
from cosweep.world import entries, rules, saved
from cosweep.world.seats import name_of
from cosweep.world.state import Summary

FOLDER = Path(__file__).with_name("format1")
ENTRIES = [bytes.fromhex(line) for line in (FOLDER / "entries.hex").read_text().split()]
SAVED, SAVED_AFTER = (FOLDER / "saved-after-16.bin").read_bytes(), 16
CENTRE = [
    "3#########",
    "#22F#FF###",
    "#1112221##",
    "#1100001##",
    "#F101122X#",
    "##101F#F##",
    "##113#####",
    "###F#F####",
]


def replayed(state, log):
    for data in log:
        rules.apply(state, entries.decode(data))
    return state


def from_the_start(count=None):
    return replayed(rules.start(entries.decode(ENTRIES[0])), ENTRIES[1:count])


def from_the_saved_state():
    return replayed(saved.unpack(SAVED), ENTRIES[SAVED_AFTER:])


@pytest.mark.parametrize("load", [from_the_start, from_the_saved_state])
def test_the_sample_opens_with_its_cells_seats_and_past(load):
    state = load()
    land = state.land
    assert (state.number, state.deal, state.status) == (2, "secondly", "ongoing")
    assert (state.started_at, state.mistakes, land.safe_left) == (1_798_000_039_800, 2, 1283)
    assert [row[14:24] for row in land.size.split(land.face.decode())[17:25]] == CENTRE
    assert (land.owners[21 * 40 + 22], land.owners[21 * 40 + 15]) == (2, 1)
    seats = [state.seats.by_token.get(digest(f"token-{number}")) for number in (1, 2, 3, 4)]
    assert [seat and (name_of(seat.id), seat.points, seat.stunned_until) for seat in seats] == [
        ("🦊 1", 8, None),
        ("🐻 2", -5, 1_798_000_046_200),
        None,
        ("🐨 4", -1, 1_798_000_049_000),
    ]
    times, leaders = (1_798_000_000_700, 1_798_000_007_000), [(1, 178), (3, 0), (2, -5)]
    assert state.past == [Summary(1, 20, 72, *times, diggers=2, mistakes=1, leaders=leaders)]


def test_every_event_and_the_state_are_still_written_as_in_the_sample():
    batches = [entries.decode(data) for data in ENTRIES]
    assert {type(event) for each in batches for event in each.events} == {*get_args(entries.Event)}
    assert [entries.encode(batch) for batch in batches] == ENTRIES
    assert saved.pack(from_the_start(SAVED_AFTER)) == SAVED


@pytest.mark.parametrize(
    ("read", "data"), [(entries.decode, ENTRIES[1]), (saved.unpack, SAVED)], ids=["entry", "state"]
)
def test_a_later_format_is_refused_and_never_skipped(read, data):
    with pytest.raises(Unreadable):
        read(data.replace(b"world 1", b"world 2"))
