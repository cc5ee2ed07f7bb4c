"""redis-py's errors, as sentences that tell an operator what to do."""

import asyncio
import contextlib
import logging
import os
import re
import socket
import ssl
import time
from collections.abc import AsyncIterator

import redis
from redis.exceptions import AskError, RedisClusterException

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import ConnectOptions, Endpoint

logger = logging.getLogger(__name__)

CLOSED = "closed the connection"
NOT_REDIS = "does not speak Redis's protocol; check the port"

_ROUTINE_CODES = ("NOSCRIPT", "MOVED", "ASK")
_QUIET_SECONDS = 60
_MAX_CAUSES = 100
_NAME_MISMATCHES = (62, 64)  # OpenSSL's codes, for a host's name and for an IP address


class Refused(Unavailable):
    """Redis answered with an error. `code` is its first word, such as OOM or MOVED."""

    def __init__(self, endpoint: Endpoint, error: redis.RedisError) -> None:
        self.code = error.status_code or "ERR"
        self.redirect = None
        if isinstance(error, AskError):
            self.redirect = Endpoint(error.host or endpoint.host, error.port)
        # Redis quotes arguments, which may be a password, and keys, which hold a game's id.
        text = re.split(r", with args| script: ", str(error).removeprefix(f"{self.code} "))[0]
        self.reply = re.sub(r"cosweep:[^\s']+", "cosweep:*", text)[:200].rstrip(". ")
        super().__init__(f"Redis at {endpoint} answered: {self.code} {self.reply}.")


class Untrusted(Unavailable):
    """A node's certificate failed the check. Waiting will not help."""


class RefusalLog:
    """Logs each cause once, and again only after it has stayed away for a minute."""

    def __init__(self) -> None:
        self.enabled = False  # Start-up reports its own refusals.
        self._last_seen: dict[str, float] = {}

    def record(self, refusal: Refused) -> None:
        if not self.enabled or refusal.code in _ROUTINE_CODES:
            return
        cause, now = str(refusal), time.monotonic()
        last = self._last_seen.pop(cause, None)
        if last is None or now - last > _QUIET_SECONDS:
            logger.warning("%s", cause)
        self._last_seen[cause] = now
        if len(self._last_seen) > _MAX_CAUSES:
            del self._last_seen[next(iter(self._last_seen))]


def is_reply(error: redis.RedisError) -> bool:
    """Whether Redis sent this error. redis-py files some that it does under ConnectionError."""
    return isinstance(error, redis.ResponseError) or error.status_code is not None


def is_name_mismatch(error: BaseException | None) -> bool:
    return isinstance(error, ssl.SSLCertVerificationError) and error.verify_code in _NAME_MISMATCHES


@contextlib.asynccontextmanager
async def explaining(endpoint: Endpoint, options: ConnectOptions) -> AsyncIterator[None]:
    """Bound a use of redis-py that may connect, and turn its errors into `Unavailable`."""
    seconds = options.timeouts.connect + options.timeouts.reply
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable(f"Redis at {endpoint} has not answered for {seconds:g} s.") from None
    except RedisClusterException as error:
        raise Unavailable(f"The cluster at {endpoint} gave no map of its slots: {error}") from None
    except redis.RedisError as error:
        raise _explain(error, endpoint, options) from None


def _explain(error: redis.RedisError, endpoint: Endpoint, options: ConnectOptions) -> Unavailable:
    if is_reply(error):
        return Refused(endpoint, error)
    cause, unreachable = error.__cause__, f"Cannot reach Redis at {endpoint}:"
    if isinstance(cause, ssl.SSLCertVerificationError):
        remedy = "?ssl_ca_certs=FILE to the URL, or ?ssl_cert_reqs=none to skip the check"
        if is_name_mismatch(cause):
            remedy = "?ssl_check_hostname=false to the URL to accept any name"
        why = cause.verify_message.rstrip(".")
        return Untrusted(f"{unreachable} its certificate is not trusted ({why}); add {remedy}.")
    if isinstance(cause, ssl.SSLError):
        why = f"TLS failed ({cause.reason})"
    elif isinstance(error, redis.TimeoutError):
        hint = "; check that this port takes TLS" if options.tls else ""
        why = f"no answer in {options.timeouts.connect:g} s{hint}"
    elif isinstance(cause, socket.gaierror | UnicodeError):
        why = "the host's name is not known"
    elif isinstance(cause, OSError) and cause.errno:
        why = os.strerror(cause.errno).lower()
    else:
        why = "the connection failed"
    return Unavailable(f"{unreachable} {why}.")
