"""`cosweep serve`."""

import errno
import os
import socket
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import ifaddr
import typer

from cosweep.cli.options import Misuse
from cosweep.store.errors import StoreError
from cosweep.web import serving
from cosweep.web.config import Config


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="Where to listen: 0.0.0.0 is all IPv4, :: is all.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="P", envvar="PORT", min=0, max=65535, help="0 takes a free one.")
    ] = 8000,
    redis_url: Annotated[
        str | None, typer.Option(metavar="U", envvar="REDIS_URL", help="Keep games in this Redis.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Without Redis, keep games in this folder.")
    ] = None,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=256, help="Processes; more than one needs Redis.")
    ] = 1,
    root_path: Annotated[
        str, typer.Option(metavar="P", help="The sub-path under which a proxy shows the site.")
    ] = "",
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift rates and per-address caps: load tests.")
    ] = False,
) -> None:
    """Host games for browsers and terminals."""
    if workers > 1 and not redis_url:
        raise Misuse("--workers needs Redis, which the processes share. Give --redis-url.")
    try:
        config = Config.read(
            os.environ,
            redis_url=redis_url,
            data=data,
            root_path=root_path,
            rate_limits=not no_rate_limits,
        )
    except ValueError as fault:
        raise Misuse(str(fault)) from None
    with _listen(host, port) as listener:
        try:
            store = serving.probe_store(config)
        except StoreError as fault:
            raise typer.TyperException(str(fault)) from None
        _announce(listener, config.root_path, store)
        serving.run(config, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return serving.listen(host, port)
    except (OSError, UnicodeError) as fault:
        number = getattr(fault, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"Port {port} is taken on {host}. Choose another with --port."
        else:
            cause = os.strerror(number) if number and number > 0 else "there is no such host"
            problem = f"Cannot listen on {host}, port {port}: {cause}."
        raise typer.TyperException(problem) from None


def _announce(listener: socket.socket, root_path: str, store: str) -> None:
    host, port = listener.getsockname()[:2]
    everywhere = ip_address(host).is_unspecified
    here = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Cosweep is at http://{here}:{port}{root_path}/"]
    if everywhere:
        lines += (f"On your network: http://{ip}:{port}{root_path}/" for ip in _lan_addresses())
    elif ip_address(host).is_loopback:
        lines.append("To let in phones and friends on your network, add --host 0.0.0.0")
    print(*lines, f"Games are kept in {store}", sep="\n", flush=True)


def _lan_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(ip) for ip in found if isinstance(ip, str)]
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
