"""The world's rules, with no server."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cosweep.core.geometry import Size
from cosweep.core.minefield import Minefield
from cosweep.world import rules, saved
from cosweep.world.entries import Batch, Chord, Flag, Lay, Left, Plan, Reveal, Seating
from cosweep.world.frontier import ELBOW_ROOM, Frontier
from cosweep.world.laying import lay_mines
from cosweep.world.seats import name_of
from tests.support.worlds import in_reach, mines_of, new_world, partly_cleared, world_from

# The centre opens all but the top row and the mines of the second.
PICTURE = ("*......", ".*****.", *["......."] * 5)
DEAL = "deal-one"


def play(state, *events, after=0):
    """The codes of the events' refusals, or None."""
    effect = rules.apply(state, Batch("world 1", state.time + after, list(events)))
    return [getattr(effect.refusals.get(index), "code", None) for index in range(len(events))]


def top(state):
    return state.land.face[:14].decode()


def points(state):
    return [seat.points for seat in state.seats.by_id.values()]


def clear(state, player=1):
    while safe := in_reach(state, mine=False):
        play(state, *(Reveal(player, None, *cell) for cell in safe))


@pytest.fixture
def state():
    return world_from(*PICTURE)


def test_a_move_must_touch_an_open_cell_and_a_flag_is_none(state):
    moves = Flag(1, DEAL, 1, 3, True), Reveal(1, DEAL, 0, 3), Flag(1, DEAL, 0, 0, True)
    assert play(state, *moves) == [None, "out_of_reach", "out_of_reach"]


def test_a_true_flag_scores_and_stays(state):
    assert play(state, Flag(1, DEAL, 1, 1, True), Flag(2, DEAL, 1, 1, False)) == [None, None]
    assert play(state, Reveal(2, DEAL, 1, 1), Flag(2, DEAL, 1, 1, True)) == [None, None]
    assert (top(state), state.land.owners[8], points(state)) == ("########F#####", 1, [1, 0])


@pytest.mark.parametrize(
    ("mistake", "shown"), [(Reveal(1, DEAL, 1, 1), "#X"), (Flag(1, DEAL, 1, 0, True), "2#")]
)
def test_a_mistake_costs_five_points_and_five_seconds(state, mistake, shown):
    assert play(state, mistake, mistake) == [None, None]
    assert (top(state)[7:9], points(state)) == (shown, [-5, 0])
    assert play(state, Reveal(1, DEAL, 1, 6), Chord(1, DEAL, 3, 3), after=4999) == ["stunned"] * 2
    assert play(state, Reveal(1, DEAL, 1, 6), after=1) == [None]


def test_a_server_with_a_fast_clock_lengthens_no_stun(state):
    play(state, Reveal(1, DEAL, 1, 1), after=3_600_000)
    assert play(state, Reveal(1, DEAL, 1, 6), Reveal(2, DEAL, 1, 2), after=-3_600_000) == [None] * 2
    assert play(state, Reveal(2, DEAL, 1, 0), after=5000) == [None]


def test_a_chord_scores_each_cell_once_its_mines_are_marked(state):
    chord = Chord(1, DEAL, 1, 6)
    play(state, Reveal(1, DEAL, 1, 6), chord, Reveal(2, DEAL, 1, 5))
    assert play(state, Chord(1, DEAL, 1, 6, marks=[])) == ["stale"]
    assert points(state) == [1, -5]
    assert play(state, chord, chord) == [None, None]
    assert (top(state)[5:7], points(state)) == ("21", [3, -5])


def test_refusals_come_in_their_rank(state):
    play(state, Reveal(1, DEAL, 1, 1))
    moves = [(9, "old", 99, 0), (9, DEAL, 99, 0), (1, DEAL, 99, 0), (1, DEAL, 0, 0)]
    moves = [Reveal(*move) for move in moves]
    assert play(state, *moves) == ["stale", "forbidden", "out_of_bounds", "stunned"]
    clear(state, player=2)
    assert play(state, moves[-1], Reveal(1, DEAL, 3, 3)) == ["game_over", None]


def test_only_the_first_plan_and_the_first_mines_count_and_points_start_again(state):
    play(state, Plan(2, "early", 20))
    clear(state)
    one, other = lay_mines(20, b"one"), lay_mines(20, b"other")
    play(state, Plan(2, "a", 20), Plan(2, "b", 20), Lay("b", other), Lay("a", one), Lay("a", other))
    assert (state.deal, state.land.minefield.pack(), points(state)) == ("a", one, [0, 0])


def test_the_last_twenty_worlds_are_remembered(state):
    mines = state.land.minefield.pack()
    for number in range(2, 24):
        clear(state)
        play(state, Plan(number, "deal", 7), Lay("deal", mines))
    assert [world.number for world in state.past] == list(range(22, 2, -1))


def test_seats_go_by_points_and_then_by_absence_and_ids_are_never_used_again():
    state = world_from(*PICTURE, seats=4)
    play(state, Flag(1, DEAL, 1, 1, True), Reveal(4, DEAL, 1, 2))
    play(state, Left([2]), after=1)
    assert state.seats.first_to_go(9, online=()) == [4, 3, 2, 1]
    assert [state.seats.rank(seat) for seat in state.seats.by_id.values()] == [1, 2, 2, 4]
    play(state, Seating([b"a"], 4, [4]), Seating([b"b", b"c"], 4, [4, 3]))
    assert list(state.seats.by_id) == [1, 2, 5, 6]


def test_names_differ_and_hold_no_word():
    names = [name_of(player) for player in range(1, 200)]
    assert len(set(names)) == len(names)
    assert not any(char.isalpha() for name in names for char in name)


def test_a_saved_world_comes_back_whole():
    state = partly_cleared(70, seats=5)
    play(state, Reveal(1, DEAL, *in_reach(state, mine=True)[0]))
    back = saved.unpack(saved.pack(state))
    for name in state.land.__slots__:
        assert getattr(back.land, name) == getattr(state.land, name)
    assert vars(back.seats) == vars(state.seats)
    assert vars(back) | {"land": state.land, "seats": state.seats} == vars(state)


def safe_by_singles_and_pairs(size, face):
    """The cells proved safe, by a way of reasoning that shares no code with the solver."""
    clues = {
        (frozenset(c for c in around if face[c] in b"#FX"), face[at] - ord("0"))
        for at in range(size.cells)
        if face[at] in b"12345678" and (around := size.neighbours(at))
    }
    mines, safe = {cell for cell in range(size.cells) if face[cell] in b"FX"}, set()
    while True:
        known = len(mines) + len(safe)
        clues = {
            (left, n - len(cells & mines)) for cells, n in clues if (left := cells - mines - safe)
        }
        for cells, n in clues:
            for others, m in [(frozenset(), 0), *clues]:
                if n - m == len(cells - others):
                    mines |= cells - others
                    safe |= others - cells
            if n == 0:
                safe |= cells
        if known == len(mines) + len(safe):
            return safe


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_singles_and_pairs_clear_a_world_and_every_spot_is_beside_a_proof(seed):
    state, dice = new_world(20, seed, seats=1), random.Random(seed)
    land = state.land
    assert len(mines_of(state)) == 72
    while state.status == "ongoing":
        safe = safe_by_singles_and_pairs(land.size, land.face)
        spot = Frontier(land.size, land.face).spot(dice.randrange(400), [], dice)
        assert chr(land.face[spot]).isdigit()
        assert safe.intersection(land.size.neighbours(spot))
        play(state, *(Reveal(1, DEAL, *land.size.cell(cell)) for cell in safe))
    assert state.mistakes == 0


def test_a_corner_that_mines_wall_in_is_never_left_safe():
    """Unrepaired, about one world in forty has such a corner, and only the total would clear it."""
    size = Size(20, 20)
    for seed in range(150):
        mask = Minefield.unpack(size, lay_mines(20, b"%d" % seed)).mask
        for corner in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
            assert corner[0, 0] or corner[:2, :2].sum() < 3


def test_a_spot_is_near_a_digger_but_not_on_top_of_any():
    land = (state := partly_cleared(200, seats=1)).land
    diggers = [land.size.index(*cell) for cell in in_reach(state, mine=False)[:200:40]]
    frontier = Frontier(land.size, land.face)
    for seed in range(20):
        row, col = land.size.cell(frontier.spot(diggers[0], diggers, random.Random(seed)))
        away = [max(abs(row - r), abs(col - c)) for r, c in map(land.size.cell, diggers)]
        assert ELBOW_ROOM <= min(away) <= away[0] < 40
