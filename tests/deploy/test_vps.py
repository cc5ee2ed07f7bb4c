"""The files that the page on a server of one's own shows, in the programs that read them."""

import re
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command_line import COSWEEP
from tests.support.needs import ROOT, program
from tests.support.peers import Visit
from tests.support.processes import Cosweep, Process, clean_env
from tests.support.waiting import PATIENCE

PAGE = (ROOT / "docs" / "deploying.md").read_text("utf-8")
FILES = dict(re.findall(r"```\w+\n# /etc/\S*/(\S+)\n(.*?)```", PAGE, re.DOTALL))


def setting(name, unit):
    return re.search(rf"^{name}=(.*)", unit, re.MULTILINE)[1]


def installed_here(name, folder):
    """One of the page's files, with this installation and `folder` in place of the machine's."""
    text = FILES[name].replace("/opt/cosweep/bin", str(Path(sys.executable).parent))
    text = text.replace("/var/lib/cosweep", f"{folder}/data")
    return text.replace("/var/backups/cosweep", str(folder))


def run(*command, **options):
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": clean_env()}
    done = subprocess.run(command, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


class Service(Cosweep):
    def __init__(self, folder):
        self.unit = installed_here("cosweep.service", folder)
        super().__init__(folder, env=dict([setting("Environment", self.unit).split("=")]))

    def command(self):
        return shlex.split(setting("ExecStart", self.unit).replace(" 8000", f" {self.port}"))


class Caddy(Process):
    """It signs its own certificate, so it asks no outside authority, and trusts itself nowhere."""

    def __init__(self, folder, server):
        super().__init__(folder)
        self.url = f"https://127.0.0.1:{self.port}"
        self.env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        site = FILES["Caddyfile"].replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
        (self.folder / "Caddyfile").write_text(
            "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\n"
            f"auto_https disable_redirects\n}}\n{site.replace('example.org', self.url)}"
        )

    def command(self):
        return [program("caddy", "run scripts/test, or install Caddy"), "run"]

    def ready(self):
        try:
            ssl.get_server_certificate(("127.0.0.1", self.port))
        except OSError:
            return False
        return True

    @property
    def tls(self):
        return ssl.create_default_context(cafile=next(self.folder.rglob("root.crt")))


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("vps")) as service:
        yield service


async def test_a_game_is_played_through_caddy_which_hides_the_metrics(service, tmp_path):
    with Caddy(tmp_path, service) as caddy:
        async with Visit(caddy.url) as visit:
            game = await visit.create("*..")
            assert game.created["watch_url"] == f"{caddy.url}/g/{game.id}"
            host = await visit.connect(game.id, ssl=caddy.tls, origin=caddy.url)
            await host.say("hello", v=1, key=game.created["host_key"])
            assert (await host.reveal(0, 2), host["status"]) == (None, "won")
            for path in ("/metrics", "/%6detrics"):
                assert (await visit.http.get(path)).status_code == 403


async def test_the_nightly_backup_runs_beside_the_server(service, tmp_path):
    async with Visit(service.url) as visit:
        game = await visit.create()
    command = setting("ExecStart", installed_here("cosweep-backup.service", service.folder))
    run(*shlex.split(command.replace("$$", "$").replace("%%", "%")))
    [backup] = service.folder.glob("*.export")
    run(*COSWEEP, "import", backup, "--data", tmp_path)
    assert game.id in run(*COSWEEP, "games", "list", "--data", tmp_path)


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = [name for name in FILES if name.endswith((".service", ".timer"))]
    for name in units:
        (tmp_path / name).write_text(installed_here(name, tmp_path))
    analyze = program("systemd-analyze", "run scripts/test, on Linux")
    complaints = run(analyze, "verify", *(tmp_path / name for name in units))
    assert (len(units), "cosweep" in complaints) == (3, False), complaints


async def test_the_alerts_are_valid_and_name_series_that_the_server_has(service, tmp_path):
    (rules := tmp_path / "rules.yml").write_text(FILES["cosweep.rules.yml"])
    promtool = program("promtool", "run scripts/test, or install Prometheus")
    assert "4 rules found" in run(promtool, "check", "rules", rules)
    async with Visit(service.url) as visit:
        metrics = (await visit.http.get("/metrics")).text
    series = re.findall(r"cosweep_\w+(?:\{.*?\})?", rules.read_text())
    assert len(series) == 3
    assert [name for name in series if f"\n{name}" not in metrics] == []
