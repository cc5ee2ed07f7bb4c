"""Runs tests/js/, the unit tests of the pages' pure logic, under Node's own test runner."""

import os
import subprocess

import pytest

from tests.support.needs import ROOT, program

FILES = sorted((ROOT / "tests" / "js").rglob("*.test.js"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_in_node(path):
    node = program("node", "install Node.js")
    pinned = os.environ | {"LC_ALL": "en_US.UTF-8", "TZ": "UTC"}
    run = subprocess.run([node, path], capture_output=True, text=True, env=pinned)
    assert run.returncode == 0, run.stdout + run.stderr
