"""Socket options that bound what a slow reader costs."""

import runpy
import socket
import sys
from types import SimpleNamespace

import pytest

from cosweep.web.transports import tcp


@pytest.mark.skipif(sys.platform != "linux", reason="the option's number is Linux's")
def test_unsent_bytes_are_limited_on_a_python_that_lacks_the_options_name(monkeypatch):
    monkeypatch.delattr(socket, "TCP_NOTSENT_LOWAT", raising=False)
    limit_unsent = runpy.run_path(tcp.__file__)["limit_unsent"]
    with socket.socket() as line:
        limit_unsent(SimpleNamespace(get_extra_info=lambda _: line))
        assert line.getsockopt(socket.IPPROTO_TCP, 25) == tcp.UNSENT_BYTES
