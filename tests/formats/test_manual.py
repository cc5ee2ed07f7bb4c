import re

import pytest

from cosweep.formats import BadBoardFile, read_board
from tests.support.needs import ROOT

MANUAL = (ROOT / "docs" / "board-files.md").read_text(encoding="utf-8")
WARNINGS, _, ERRORS = MANUAL.partition("## Warnings")[2].partition("## Errors")


def test_the_manuals_examples_are_one_board():
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \| `(.*)` \| `(.*)` \|$", MANUAL, re.MULTILINE)
    files = [*map("\n".join, zip(*rows, strict=True)), *re.findall(r"```text\n(.*)", MANUAL)]
    assert len(files) == 5
    assert len({read_board(file).minefield for file in files}) == 1


def test_the_manuals_warnings_are_the_readers_own():
    examples = re.findall(r"^\| `(.*)` \| (.*) \|$", WARNINGS, re.MULTILINE)
    assert examples
    for lines, warning in examples:
        assert read_board(lines.replace("` `", "\n")).warnings == (warning,)


def test_the_manuals_errors_are_the_readers_own():
    examples = re.findall(r"^\| `(.*)` \| (Line .*) \|$", ERRORS, re.MULTILINE)
    assert examples
    for lines, message in examples:
        with pytest.raises(BadBoardFile, match=f"^{re.escape(message)}$"):
            read_board(lines.replace("` `", "\n"))
