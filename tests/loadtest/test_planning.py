import math

from hypothesis import given, settings
from hypothesis import strategies as st

from cosweep.core.board import Board
from cosweep.core.symbols import HIDDEN
from cosweep.formats import read_board
from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.histogram import Histogram
from tests.support.loading import plan

quick = settings(max_examples=40)


@quick
@given(st.integers(2, 12), st.integers(2, 12), st.floats(0, 0.9), st.randoms(use_true_random=False))
def test_in_any_order_each_target_opens_something_and_the_last_wins(rows, cols, density, random):
    known_board = KnownBoard.lay(rows, cols, int(rows * cols * density))
    field = read_board(known_board.layout).minefield
    board = Board(field.size, field.mines)
    board.lay(field)

    for done, cell in enumerate(random.sample(known_board.targets, len(known_board.targets))):
        assert board.visible[cell] == HIDDEN
        assert known_board.useful_reveals(1, board.visible.decode()) == done
        board.reveal([cell])
    assert board.status == "won"


@quick
@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 9), st.integers(1, 12))
def test_every_client_belongs_to_exactly_one_process(games, players, watchers, processes):
    shares = plan(games=games, players=players, watchers=watchers, processes=processes).shares()

    assert all(shares)
    assert len(shares) == min(processes, games * players)
    for game in range(games):
        assignments = [
            assignment for share in shares for assignment in share if assignment.game == game
        ]
        assert sorted(seat for assignment in assignments for seat in assignment.players) == list(
            range(players)
        )
        assert sorted(n for each in assignments for n in each.watchers) == list(range(watchers))


@quick
@given(st.lists(st.floats(0.001, 100), min_size=1))
def test_percentiles_of_merged_histograms_are_within_one_percent(seconds):
    halves = Histogram(), Histogram()
    for number, value in enumerate(seconds):
        halves[number % 2].add(value)
    halves[0].merge(halves[1])
    figures = halves[0].percentiles()

    for percent, measured in ((50, figures.p50), (95, figures.p95), (99, figures.p99)):
        exact = 1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1]
        assert exact - 0.001 <= measured <= exact * 1.01 + 0.001
    assert figures.max == round(1000 * max(seconds), 3)
