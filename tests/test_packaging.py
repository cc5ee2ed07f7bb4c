"""Installed away from the checkout, Cosweep still serves its page and plays."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.needs import ROOT, program
from tests.support.peers import Visit
from tests.support.processes import Cosweep


def uv(*arguments, cwd):
    binary = os.environ.get("UV") or program("uv", "run scripts/test, which fetches it")
    done = subprocess.run(
        [binary, *arguments], cwd=cwd, capture_output=True, text=True, timeout=170
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    uv("build", "--out-dir", folder / "dist", ROOT, cwd=folder)  # by way of the source archive
    return next((folder / "dist").glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}"


class Installed(Cosweep):
    def command(self):
        return [self.folder / "venv" / "bin" / "cosweep", *super().command()[3:]]


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_cosweep_serves_the_page_and_plays(tmp_path, source):
    # The locked versions, and no development tools: a missing dependency must show.
    locked = uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", cwd=ROOT)
    (tmp_path / "locked.txt").write_text(locked)
    uv("venv", "--python", sys.executable, "venv", cwd=tmp_path)
    uv("pip", "install", "--python", "venv", "-c", "locked.txt", source(tmp_path), cwd=tmp_path)
    with Installed(tmp_path) as server:
        async with Visit(server.url) as visit:
            game = await visit.create("*..")
            page = (await visit.http.get(f"/g/{game.id}")).text
            files = re.findall(r'(?:src|href)="(static/[^"#]+)', page)
            assert any(name.endswith(".js") for name in files)
            for name in files:
                assert (await visit.http.get(f"/{name}")).is_success
            ada = await game.player()
            await ada.reveal(0, 2)
            assert ada["status"] == "won"
    assert list(tmp_path.glob("venv/lib/*/site-packages/cosweep/store/redis/**/*.lua"))


def test_no_node_file_is_at_the_top_or_among_what_is_installed():
    # herokuish tries the Node buildpack first when it sees one.
    for name in ["package.json", "package-lock.json", "biome.json", "tsconfig.json", ".npmrc"]:
        found = [*ROOT.glob(name), *ROOT.glob(f"static/**/{name}"), *ROOT.glob(f"server/**/{name}")]
        assert not found
