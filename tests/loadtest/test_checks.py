import pytest
from msgspec.structs import replace

from cosweep.client import Mirror
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.worker.checks import (
    AckedReveals,
    CheckFailed,
    PendingCommands,
    Sent,
    apply_checked,
    difference,
)
from cosweep.protocol import Diff, ShownSettings, Snapshot

BOARD = KnownBoard(cols=3, solution=b"1*1", targets=[0, 2])


def snapshot(board, **changes):
    settings = ShownSettings(
        **dict.fromkeys(("flags", "no_guess", "hints", "public", "custom"), False),
        **{"difficulty": None, "rows": 1, "cols": 3, "mines": 1, "first_click": "any", "lives": 1},
    )
    usual = Snapshot(
        **dict.fromkeys(("seq", "round", "lives", "mines_left", "safe_left"), 1),
        **dict.fromkeys(("started_at", "ended_at", "result")),
        **{"deal": "a", "status": "ongoing", "board": board, "settings": settings},
        **{"players": [], "owners": [], "locked": False, "halted": False},
    )
    return replace(usual, **changes)


def pending_of(count):
    pending = PendingCommands()
    for cell in range(count):
        pending.add(Sent(0, 1, cell))
    return pending


def test_an_ack_accepts_every_earlier_command_that_was_not_refused():
    pending = pending_of(4)
    pending.refuse(2)

    assert [sent.cell for sent in pending.acknowledge(3)] == [0, 2]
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
    with pytest.raises(CheckFailed) as violation:
        apply_checked(Mirror(snapshot("###", seq=1)), Diff(from_=start, seq=end, cells=[]))

    assert violation.value.check == "diffs_chain"


def test_an_acknowledged_reveal_must_show_the_right_number():
    with pytest.raises(CheckFailed, match="shows '2' and not '1'"):
        AckedReveals(BOARD).add(1, 0, Mirror(snapshot("2##")))


def test_an_acknowledged_reveal_must_stay_on_the_board_until_the_next_round():
    acked = AckedReveals(BOARD)
    acked.add(2, 0, Mirror(snapshot("1##", round=2)))

    acked.check_all(snapshot("###", round=3))
    with pytest.raises(CheckFailed, match="Cell 0 was acknowledged"):
        acked.check_all(snapshot("###", round=2))
    with pytest.raises(CheckFailed, match="went back"):
        acked.check_all(snapshot("1#1", round=1))


def test_the_first_difference_from_the_server_is_named():
    mirror = Mirror(snapshot("1##"))

    assert difference(mirror, snapshot("1##", seq=9)) is None
    assert difference(mirror, snapshot("1#1")) == "Its cell 2 is '#', and the server's is '1'."
    assert difference(mirror, snapshot("1##", lives=0)) == "Its lives is 1, and the server's is 0."
