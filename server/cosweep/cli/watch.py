"""`cosweep watch`."""

from cosweep.cli.options import Url, online
from cosweep.client.links import Link
from cosweep.terminal import start
from cosweep.terminal.online import connect


def watch(url: Url) -> None:
    """Follow the live game at URL. Any of its links will do, and none takes a seat.

    Arrows move the view over a large board, and Q, Esc or Ctrl-C leaves. When the output is
    redirected, a frame is printed after each change.
    """
    with online():
        start.watch(connect(Link.parse(url).watch_url))
