"""The code of a release, taken from git, to run beside today's."""

import io
import os
import subprocess
import zipfile

from tests.support.needs import ROOT, missing, program
from tests.support.processes import Cosweep

FIRST_RELEASE, LAST_RELEASE = "8713c13", "8e66485"


def unpack_release(folder, release=FIRST_RELEASE):
    """Returns the environment in which `python` imports that release as `cosweep`."""
    git = program("git", "install it, to test against a release")
    archive = subprocess.run(
        [git, "archive", "--format=zip", release, "server", "static"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        missing(f"commit {release} is not here: this needs a clone with its whole history")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return {"PYTHONPATH": os.fspath(folder / "server")}


def released_server(folder, release=FIRST_RELEASE, **options):
    return Cosweep(folder, env=unpack_release(folder / "release", release), **options)
