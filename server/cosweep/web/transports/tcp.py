"""What both HTTP and sockets do about a client that reads slowly, or not at all."""

import asyncio
import contextlib
import socket
import struct
import sys

UNSENT_BYTES = 128 * 1024
# Portable builds of Python, such as conda's, lack the name though Linux has the option.
_NOTSENT_LOWAT = 25 if sys.platform == "linux" else getattr(socket, "TCP_NOTSENT_LOWAT", None)


def limit_unsent(tcp: asyncio.Transport) -> None:
    """Else the kernel holds megabytes for each slow reader, which no share would count."""
    if _NOTSENT_LOWAT:
        _set_option(tcp, socket.IPPROTO_TCP, _NOTSENT_LOWAT, UNSENT_BYTES)


def reset(tcp: asyncio.Transport) -> None:
    """Hang up, and have the kernel drop what is unsent."""
    _set_option(tcp, socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    tcp.abort()


def _set_option(tcp: asyncio.Transport, level: int, option: int, value: int | bytes) -> None:
    with contextlib.suppress(OSError, AttributeError):  # the socket may be gone
        tcp.get_extra_info("socket").setsockopt(level, option, value)
