"""What both HTTP and sockets do about a client that reads slowly, or not at all."""

import asyncio
import contextlib
import socket
import struct

UNSENT_BYTES = 128 * 1024


def limit_unsent(tcp: asyncio.Transport) -> None:
    """Else the kernel holds megabytes for each slow reader, which no share would count."""
    _set_option(tcp, socket.IPPROTO_TCP, "TCP_NOTSENT_LOWAT", UNSENT_BYTES)


def reset(tcp: asyncio.Transport) -> None:
    """Hang up, and have the kernel drop what is unsent."""
    _set_option(tcp, socket.SOL_SOCKET, "SO_LINGER", struct.pack("ii", 1, 0))
    tcp.abort()


def _set_option(tcp: asyncio.Transport, level: int, name: str, value: int | bytes) -> None:
    with contextlib.suppress(OSError, AttributeError):  # not every system has every option
        tcp.get_extra_info("socket").setsockopt(level, getattr(socket, name), value)
