"""`cosweep daily`."""

from typing import Annotated

import typer

from cosweep.cli.options import Misuse
from cosweep.cli.stores import Data, RedisUrl, count, with_store
from cosweep.live.daily import read_day, strike_names
from cosweep.protocol.errors import BadMessage

daily = typer.Typer(help="Moderate the daily tables.")


# A name may start with a dash.
@daily.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def remove(
    date: Annotated[str, typer.Argument(metavar="DATE", help="YYYY-MM-DD in UTC, or today.")],
    difficulty: Annotated[
        str, typer.Argument(metavar="DIFFICULTY", help="beginner, intermediate or expert.")
    ],
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help="Exactly as the table shows them.")
    ],
    redis_url: RedisUrl = None,
    data: Data = None,
) -> None:
    """Strike the results that hold any of these names, solo and team."""
    try:
        day = read_day(date, difficulty)
    except BadMessage as fault:
        raise Misuse(str(fault)) from None
    struck = with_store(redis_url, data, lambda store: strike_names(store, day, names))
    if struck:
        print(f"Struck {count(len(struck), 'result')}.")
    if missed := [name for name in names if not any(name in score.names for score in struck)]:
        raise typer.TyperException(
            f"No {difficulty} result of {day.date} holds the name {' or '.join(missed)}."
        )
