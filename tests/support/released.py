"""The code of the last release, taken from git, to run beside today's."""

import io
import os
import subprocess
import tarfile

from tests.support.needs import ROOT, missing, program
from tests.support.processes import Cosweep

RELEASE = "8713c13"


def unpack_release(folder):
    """Returns the environment in which `python` imports that release as `cosweep`."""
    git = program("git", "install it, to test against the last release")
    archive = subprocess.run(
        [git, "archive", RELEASE, "server", "static"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        missing(f"commit {RELEASE} is not here: this needs a clone with its whole history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": os.fspath(folder / "server")}


def released_server(folder, **options):
    return Cosweep(folder, env=unpack_release(folder / "release"), **options)
