"""The `cosweep` command. Each subcommand is a function or a group in the module of its name.

Only the chosen module is imported, so an offline game never pays for the server. A subcommand
fails by raising `typer.TyperException` or a `Refusal`, which is printed as one line.
"""

import contextlib
import keyword
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from cosweep.core.errors import Refusal
from cosweep.core.text import printable
from cosweep.terminal.streams import prepare_output

COMMANDS = {
    "serve": "Host games for browsers and terminals.",
    "play": "Play in the terminal, alone or in a live game.",
    "watch": "Follow a live game in the terminal.",
    "sandbox": "Watch a reckless bot play a 3x3 board.",
    "bot": "Join a live game as a solver teammate.",
    "generate": "Print a board as a text grid.",
    "loadtest": "Measure a server under concurrent reveals.",
    "export": "Write a store's games to one file.",
    "import": "Add an export's games to a store.",
    "games": "List, unlist or delete games.",
    "daily": "Strike results from a daily table.",
    "world": "Reset the world that every visitor digs.",
}


def main() -> None:
    prepare_output()
    args = sys.argv[1:] or ["--help"]
    chosen = next((arg for arg in args if not arg.startswith("-")), None)
    try:
        code = _app(chosen)(args, prog_name="cosweep", standalone_mode=False)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except Refusal as refusal:
        _fail(str(refusal), 1)
    except OSError as error:  # such as a full disk under redirected output
        with contextlib.suppress(OSError):
            sys.stdout.close()  # or Python would fail again as it exits
        _fail(str(error), 1)
    except typer.Abort:
        code = 1
    except KeyboardInterrupt:
        code = 130
    sys.exit(code)


def _app(chosen: str | None) -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        epilog="Run `cosweep COMMAND --help` for a command's options.",
        context_settings={"help_option_names": ["-h", "--help"]},
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name, summary in COMMANDS.items():
        # The others are there only to be listed in the help, and suggested after a typo.
        run = _load(name) if name == chosen else lambda: None
        if isinstance(run, typer.Typer):
            app.add_typer(run, name=name, short_help=summary)
        else:
            app.command(name, short_help=summary)(run)
    return app


def _load(command: str) -> Callable[..., object]:
    name = f"{command}_" if keyword.iskeyword(command) else command
    found: Callable[..., object] = getattr(import_module(f"{__name__}.{name}"), name)
    return found


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow to import

        print(f"cosweep {version('cosweep')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Cooperative Minesweeper, live: one board, many browsers, phones and terminals."""


def _fail(message: str, code: int) -> NoReturn:
    # A message may quote an argument or a server.
    print(f"cosweep: {printable(message, ' ')}", file=sys.stderr)
    sys.exit(code)
