"""Runs tests/js/, the unit tests of the pages' pure logic, under Node's own test runner."""

import os
import shutil
import subprocess

import pytest

from tests.support.needs import ROOT, program

FILES = sorted(path.relative_to(ROOT) for path in (ROOT / "tests" / "js").rglob("*.test.js"))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """Before 20.19, Node needs a package.json to read modules, and one here would mislead hosts."""
    folder = tmp_path_factory.mktemp("node")
    for part in ("static/js", "tests/js"):
        shutil.copytree(ROOT / part, folder / part)
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_in_node(package, path):
    command = [program("node", "install Node.js"), "--test", package / path]
    pinned = os.environ | {"LC_ALL": "en_US.UTF-8", "TZ": "UTC"}
    run = subprocess.run(command, capture_output=True, text=True, env=pinned)
    assert run.returncode == 0, run.stdout + run.stderr
