"""`cosweep watch`."""

from typing import Annotated

import typer

from cosweep.cli.options import Name, Url, online
from cosweep.client.links import Link
from cosweep.terminal import start
from cosweep.terminal.online import connect


def watch(
    url: Url,
    team: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="In a race, see this team's board.")
    ] = None,
    name: Name = None,
) -> None:
    """Follow the live game at URL. Any of its links will do, and none takes a seat.

    Arrows move the view over a large board, and Q, Esc or Ctrl-C leaves. Where the host allows it,
    Enter and F vote, Tab shows another team's board, and /knock asks for a seat. When the output is
    redirected, a frame is printed after each change.
    """
    with online():
        start.watch(connect(Link.parse(url).watch_url, name, team))
