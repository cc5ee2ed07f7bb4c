"""nginx on loopback, running the block that a section of docs/deploying.md shows."""

import re
import ssl

from tests.support.needs import ROOT, program
from tests.support.processes import Process
from tests.support.redises import Certificates


class Nginx(Process):
    """`changes` replaces pieces of the block. It is served on a free port, with or without TLS."""

    def __init__(self, folder, section, changes, tls=True):
        super().__init__(folder)
        certificates = Certificates(self.folder)
        self.tls = ssl.create_default_context(cafile=certificates.authority)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        text = (ROOT / "docs" / "deploying.md").read_text("utf-8").split(f"## {section}\n")[1]
        block = re.search(r"```nginx\n(.*?)```", text, re.DOTALL)[1]
        for shown, ours in {
            "listen 443 ssl": f"listen 127.0.0.1:{self.port}{' ssl' if tls else ''}",
            "/etc/ssl/example.org.pem": certificates.certificate,
            "/etc/ssl/example.org.key": certificates.key,
            **changes,
        }.items():
            assert shown in block
            block = block.replace(shown, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        files = "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
            f"events {{ worker_connections 4096; }} http {{ access_log off; {files}\n{block}}}"
        )

    def command(self):
        binary = program("nginx", "run scripts/test, or install nginx")
        return [binary, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


def upstreams(ports):
    """The changes that put these ports, up to four, in place of those in "Scaling out"."""
    lines = [f"server 127.0.0.1:{port};" for port in ports] + [""] * (4 - len(ports))
    return {f"server 127.0.0.1:{8001 + n};": line for n, line in enumerate(lines)}
