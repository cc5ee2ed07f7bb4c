"""What an operator decides about a server."""

import dataclasses
import re
from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Self

from cosweep.runtime.limits import Limits
from cosweep.store import Store
from cosweep.store.opening import open_store

Network = IPv4Network | IPv6Network

_LOG_LEVELS = ("debug", "info", "warning", "error")
_FOR_GOOD_DAYS = 1_000_000  # a much later date would overflow the stores' clocks


@dataclasses.dataclass(frozen=True)
class Config:
    redis_url: str | None = dataclasses.field(default=None, repr=False)  # may hold a password
    data: Path | None = None
    root_path: str = ""
    limits: Limits = dataclasses.field(default_factory=Limits)
    proxies: tuple[Network, ...] = ()
    behind_any_proxy: bool = False  # the direct peer is a proxy, whatever its address
    client_ip_header: str | None = None  # in which a trusted proxy names the visitor
    origins: tuple[str, ...] = ()
    plain_asgi: bool = False
    log_level: str = "info"
    metrics_token: str | None = dataclasses.field(default=None, repr=False)

    @classmethod
    def read(
        cls,
        environment: Mapping[str, str],
        *,
        redis_url: str | None,
        data: Path | None,
        root_path: str,
        rate_limits: bool,
    ) -> Self:
        """Raises a ValueError that names the variable or option at fault."""
        limits = Limits.from_environment(environment)
        variable = "COSWEEP_TRUSTED_PROXIES"
        if variable not in environment:
            variable = "FORWARDED_ALLOW_IPS"
        proxies = _items(environment.get(variable, ""))
        level = environment.get("COSWEEP_LOG_LEVEL", "").lower() or "info"
        if level not in _LOG_LEVELS:
            raise ValueError(f"COSWEEP_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
        return cls(
            redis_url=redis_url,
            data=data,
            root_path=_root_path(root_path),
            limits=limits if rate_limits else limits.for_load_tests(),
            proxies=tuple(_network(variable, item) for item in proxies if item != "*"),
            behind_any_proxy="*" in proxies,
            client_ip_header=_header(environment.get("COSWEEP_CLIENT_IP_HEADER", "")),
            origins=tuple(map(_origin, _items(environment.get("COSWEEP_ORIGINS", "")))),
            plain_asgi=environment.get("COSWEEP_PLAIN_ASGI", "") not in ("", "0"),
            log_level=level,
            metrics_token=environment.get("COSWEEP_METRICS_TOKEN", "").strip() or None,
        )

    async def open_store(self) -> Store:
        days = self.limits.expiry_days
        seconds = max(1, round(days * 86_400)) if 0 < days < _FOR_GOOD_DAYS else 0
        return await open_store(self.redis_url, self.data, expiry_seconds=seconds)


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _root_path(text: str) -> str:
    path = f"/{text.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise ValueError(f"--root-path must be a plain path such as /mines, not {text!r}.")
    return path


def _network(variable: str, text: str) -> Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ValueError(
            f"{variable} takes addresses, networks such as 10.0.0.0/8, or *; not {text!r}."
        ) from None


def _header(text: str) -> str | None:
    if not re.fullmatch(r"[A-Za-z0-9_-]*", name := text.strip()):
        raise ValueError(
            f"COSWEEP_CLIENT_IP_HEADER takes a header's name, such as Fly-Client-IP, not {text!r}."
        )
    return name or None


def _origin(text: str) -> str:
    origin = text.lower().rstrip("/")
    if not re.fullmatch(r"https?://[^/*]+", origin):
        raise ValueError(
            f"COSWEEP_ORIGINS takes origins such as https://example.org, not {text!r}."
        )
    return origin
