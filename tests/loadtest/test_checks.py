import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from cosweep.client import Mirror
from cosweep.client.connection import encode
from cosweep.client.errors import Garbled
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.worker import messages
from cosweep.loadtest.worker.checks import (
    COMPARED,
    AckedReveals,
    CheckFailed,
    PendingCommands,
    Sent,
    difference,
)
from cosweep.protocol import Diff, ShownSettings, Snapshot

BOARD = KnownBoard(cols=3, solution=b"1*1", targets=[0, 2])


def snapshot(board, **changes):
    shown = ShownSettings(
        **dict.fromkeys(("flags", "no_guess", "hints", "public", "custom"), False),
        **{
            "difficulty": None,
            "rows": 1,
            "cols": len(board),
            "mines": 1,
            "first_click": "any",
            "lives": 1,
        },
    )
    usual = Snapshot(
        **dict.fromkeys(("seq", "round", "lives", "mines_left", "safe_left"), 1),
        **dict.fromkeys(("started_at", "ended_at", "result")),
        **{"deal": "a", "status": "ongoing", "board": board, "settings": shown},
        **{"players": [], "owners": [], "locked": False, "halted": False},
    )
    return replace(usual, **changes)


def pending_of(count):
    pending = PendingCommands()
    for cell in range(count):
        pending.add(Sent(0, 1, "a", cell))
    return pending


def test_an_ack_accepts_every_earlier_command_that_was_not_refused():
    pending = pending_of(4)
    pending.refuse(2)

    assert [sent.target for sent in pending.acknowledge(3)] == [0, 2]
    assert list(pending.acknowledge(3)) == []
    assert list(pending.unsettled) == [4]


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda pending: list(pending.acknowledge(3)), "never sent"),
        (lambda pending: pending.refuse(3), "never sent"),
        (lambda pending: [pending.refuse(1), pending.refuse(1)], "settled already"),
    ],
)
def test_an_answer_to_a_command_that_awaits_none_is_a_violation(answer, complaint):
    with pytest.raises(CheckFailed, match=complaint):
        answer(pending_of(2))


@pytest.mark.parametrize(("start", "end"), [(0, 2), (2, 3), (1, 1)])
def test_a_diff_must_start_at_the_board_and_lead_forward(start, end):
    decoded, _ = messages.read(encode(Diff(from_=start, seq=end, cells=[])))

    with pytest.raises(Garbled):
        decoded.apply_to(Mirror(snapshot("###", seq=1)))


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.integers(-1, 30), st.text("012F", max_size=3)), max_size=12),
    st.sampled_from([[], [(4, 1)]]),
)
def test_a_shared_diff_does_to_a_board_just_what_the_client_does(cells, owners):
    diff = Diff(from_=1, seq=2, cells=cells, safe_left=7, ack=12)
    decoded, ack = messages.read(encode(diff))

    def outcome(apply):
        mirror = Mirror(snapshot("####F" + "#" * 25, owners=owners))
        try:
            apply(mirror)
        except Garbled as error:
            return str(error)
        return mirror.cells, mirror.owners, mirror.seq, mirror.safe_left

    assert ack == 12
    assert outcome(decoded.apply_to) == outcome(lambda mirror: mirror.apply(diff))


@pytest.mark.parametrize(
    ("payload", "ack"),
    [
        (b'{"type":"ack","ack":7}', 7),
        (b'{"ack": 7, "type": "of a later release"}', 7),
        (b'{"type":"of a later release","inner":{"a":1,"ack":7}}', None),
    ],
)
def test_an_ack_is_found_wherever_it_stands_and_only_there(payload, ack):
    assert messages.read(payload)[1] == ack


def test_an_acknowledged_reveal_must_show_the_right_number():
    with pytest.raises(CheckFailed, match="shows '2' and not '1'"):
        AckedReveals(BOARD).add(1, 0, Mirror(snapshot("2##")))


@pytest.mark.parametrize(
    ("board", "changes", "lost"),
    [
        ("###", {"round": 3}, []),
        ("1##", {"round": 2}, []),
        ("###", {"round": 2}, [(2, 0)]),
        ("1##", {"round": 2, "deal": "another"}, [(2, 0)]),
        ("1##", {"round": 1}, [(1, 2), (2, 0)]),
    ],
)
def test_each_acknowledged_reveal_that_a_snapshot_lacks_is_lost_once(board, changes, lost):
    acked = AckedReveals(BOARD, rounds_kept=2)
    for round, cell in [(1, 0), (1, 2), (2, 0)]:
        acked.add(round, cell, Mirror(snapshot("1#1", round=round)))
    game = Mirror(snapshot(board, **changes))

    assert acked.remove_lost(game) == lost
    assert acked.remove_lost(game) == []


def test_the_first_difference_from_the_server_is_named():
    def from_server(board, **changes):
        return difference(Mirror(snapshot("1##")), Mirror(snapshot(board, **changes)))

    assert from_server("1##", seq=9) is None
    assert from_server("1#1") == "Its cell 2 is '#', and the server's is '1'."
    assert from_server("1##", lives=0) == "Its lives is 1, and the server's is 0."
    assert from_server("1##", points=[(1, 5)]) == "It differs from the server in points."


def test_a_client_keeps_every_field_of_a_snapshot_that_is_compared():
    mirror = Mirror(snapshot("1##"))

    assert [name for name in COMPARED if not hasattr(mirror, name)] == []
