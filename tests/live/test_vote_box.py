"""The running totals agree with a count from scratch."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cosweep.live.features.vote_box import Choice, Vote, VoteBox

CELLS, MOST = 6, 3
voters, cells = st.integers(0, 9), st.integers(0, CELLS - 1)
steps = st.one_of(
    st.tuples(st.just("cast"), voters, st.builds(Choice, cells, st.booleans())),
    st.tuples(st.just("leave"), voters, st.none()),
    st.tuples(st.just("age"), st.integers(0, 10), st.none()),
    st.tuples(st.just("change"), cells, st.integers(0, CELLS)),
)


@given(st.lists(steps, max_size=60))
def test_the_totals_are_those_of_the_votes_that_stand(steps):
    box, standing, face = VoteBox(), {}, bytearray(CELLS)
    for now, (step, subject, detail) in enumerate(steps):
        if step == "cast":
            vote, source = Vote(detail, face[detail.cell], now, None), subject % 2
            has_room = subject in standing or sum(v % 2 == source for v in standing) < MOST
            assert box.cast(subject, vote, source, MOST) == has_room
            standing |= {subject: vote} if has_room else {}
        elif step == "leave":
            box.withdraw(subject)
            standing.pop(subject, None)
        elif step == "age":
            box.withdraw_before(now - subject)
            standing = {v: vote for v, vote in standing.items() if vote.at >= now - subject}
        else:  # a span may cover more than what changed
            face[subject] += 1
            box.withdraw_changed(box.cells_within([(subject, subject + 1 + detail)]), face)
            standing = {v: vote for v, vote in standing.items() if vote.choice.cell != subject}
        assert len(box) == len(standing)
        assert dict(box.counts) == dict(Counter(vote.choice for vote in standing.values()))
