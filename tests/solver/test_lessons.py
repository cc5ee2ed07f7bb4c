"""The solver confirms what each lesson of /learn claims. `lessons.js` explains the pictures."""

import functools
import json
import re
import subprocess

import pytest

from cosweep.solver import analyse
from tests.support.needs import ROOT, program

LEVELS = {
    **dict.fromkeys(["numbers", "flags", "chords", "satisfied"], "easy"),
    **dict.fromkeys(["pairs", "walls", "reducing"], "medium"),
    "counting": "hard",
    "guessing": None,
}


@functools.cache
def lessons():
    module = json.dumps((ROOT / "static/js/learn/lessons.js").as_uri())
    script = f"import({module}).then(({{LESSONS}}) => console.log(JSON.stringify(LESSONS)))"
    printed = subprocess.check_output([program("node", "install Node.js"), "-e", script])
    return {lesson["id"]: lesson["steps"] for lesson in json.loads(printed)}


def cells(step, letters):
    rows = enumerate(step["picture"].split())
    return {(row, col) for row, text in rows for col, at in enumerate(text) if at in letters}


def count_around(step, cell):
    return sum(max(abs(cell[0] - row), abs(cell[1] - col)) == 1 for row, col in cells(step, "m*F"))


def analysis(step, opened=()):
    rows = [list(re.sub(r"[^\d]", "#", row)) for row in step["picture"].split()]
    for row, col in opened:
        rows[row][col] = str(count_around(step, (row, col)))
    mines = step["mines"] if step["goal"] == "guess" else len(cells(step, "m*F"))
    return analyse(["".join(row) for row in rows], mines)


def test_every_lesson_is_checked():
    assert list(lessons()) == list(LEVELS)


@pytest.mark.parametrize("lesson", [name for name in LEVELS if name != "guessing"])
def test_a_lessons_numbers_are_true_and_its_answers_are_just_what_is_proved(lesson):
    for step in lessons()[lesson]:
        for digit in range(9):
            assert all(count_around(step, cell) == digit for cell in cells(step, str(digit)))
        assert step.get("mines") in (None, len(cells(step, "m*F")))
        if not cells(step, "012345678"):
            continue  # A first dig is safe by the rules, and not by any proof.
        found = analysis(step)
        assert set(found.safe) == cells(step, "s")
        assert set(found.mines) == cells(step, "mF")


@pytest.mark.parametrize("lesson", ["numbers", "pairs", "walls", "reducing", "counting"])
def test_a_lesson_needs_the_logic_that_it_teaches(lesson):
    last_dig = [step for step in lessons()[lesson] if cells(step, "s")][-1]
    assert analysis(last_dig).logic == LEVELS[lesson]


def test_single_numbers_clear_the_board_that_ends_the_basics():
    step, opened = lessons()["satisfied"][-1], set()
    while opened != cells(step, "s#"):
        found = analysis(step, opened)
        assert found.logic == "easy"
        opened |= set(found.safe)


def test_a_guess_has_no_safe_cell_and_the_odds_that_it_shows():
    for step in lessons()["guessing"]:
        found = analysis(step)
        assert not found.safe
        assert step["odds"]["a"] < step["odds"]["b"]
        for letter, risk in step["odds"].items():
            for row, col in cells(step, letter):
                assert found.probability[row][col] == pytest.approx(risk)
