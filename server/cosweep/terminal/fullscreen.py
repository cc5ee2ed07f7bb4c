"""Play on a screen that redraws in place: key mode, and any live game on a terminal."""

import asyncio
import os
import signal
import sys
from functools import partial
from typing import Literal

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.widgets import TextArea

from cosweep.core.geometry import MAX_SIDE
from cosweep.terminal import help_text
from cosweep.terminal.commands import (
    DIFFICULTY_KEYS,
    AskHint,
    Command,
    GameCommand,
    Help,
    Move,
    NewBoard,
    Quit,
    Step,
    parse,
)
from cosweep.terminal.coordinates import BadInput
from cosweep.terminal.dispatch import Dispatcher
from cosweep.terminal.drawing import Renderer
from cosweep.terminal.session import Session
from cosweep.terminal.streams import as_shown
from cosweep.terminal.styles import ColourMode, paint, wants_colour
from cosweep.terminal.tasks import first_of

Mode = Literal["keys", "typed", "watching"]

_FOOTERS = {
    "keys": help_text.KEYS_FOOTER,
    "typed": help_text.TYPED_FOOTER,
    "watching": help_text.WATCHING_FOOTER,
}
_STEPS = {
    "up": Step(-1, 0),
    "down": Step(1, 0),
    "left": Step(0, -1),
    "right": Step(0, 1),
    "pageup": Step(-10, 0),
    "pagedown": Step(10, 0),
    "home": Step(0, -MAX_SIDE),
    "end": Step(0, MAX_SIDE),
}
_LEAVING: dict[str, Command] = {"q": Quit(), "escape": Quit()}
_PLAYING: dict[str, Command] = {
    "enter": Move("reveal"),
    "c-j": Move("reveal"),
    " ": Move("reveal"),
    "f": Move("flag"),
    "c": Move("chord"),
    "h": AskHint(),
    "n": NewBoard(),
    "?": Help(),
    **{key: NewBoard(difficulty) for key, difficulty in DIFFICULTY_KEYS.items()},
}
_KEYS: dict[Mode, dict[str, Command]] = {
    "keys": {**_STEPS, **_LEAVING, **_PLAYING},
    "typed": {},
    "watching": {**_STEPS, **_LEAVING},
}
# What the same keys type on a Russian, Ukrainian or Belarusian keyboard.
_CYRILLIC = dict(zip("qfchn", "йасрт", strict=True))


def _spellings(key: str) -> set[str]:
    letters = {key, _CYRILLIC.get(key, key)}
    return letters | {letter.upper() for letter in letters if len(letter) == 1}


class FullScreen:
    def __init__(self, session: Session, mode: Mode) -> None:
        self._session = session
        self._mode = mode
        self._renderer = Renderer(_FOOTERS[mode])
        self._colours = ColourMode.COLOUR if wants_colour() else ColourMode.MONO
        self._helping = False
        self._cursor = Point(0, 0)
        self._leaving = asyncio.Event()
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=ColorDepth.DEPTH_4_BIT if wants_colour() else ColorDepth.DEPTH_1_BIT,
            min_redraw_interval=0.02,
            refresh_interval=0.25,  # for the clock
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to see if it begins an arrow
        self._dispatcher = Dispatcher(session, self._app.invalidate)

    async def run(self) -> None:
        """Until the player leaves. The last frame stays behind on the ordinary screen."""
        if sys.platform != "win32":  # so that `kill` restores the terminal too
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._leaving.set)
        screen = self._app.run_async(set_exception_handler=False)
        await first_of(screen, self._dispatcher.run(), self._follow(), self._leave())
        frame = Renderer("", show_cursor=False).draw(self._session.screen_state(), self._window())
        print(
            paint(frame.lines, ColourMode.COLOUR if wants_colour() else ColourMode.PLAIN).rstrip()
        )

    async def _follow(self) -> None:
        while True:
            await self._session.backend.changed()
            self._app.invalidate()

    async def _leave(self) -> None:
        await self._leaving.wait()
        await self._dispatcher.settle()

    def _layout(self) -> Layout:
        board = FormattedTextControl(
            self._draw, focusable=True, get_cursor_position=lambda: self._cursor
        )
        if self._mode != "typed":
            return Layout(Window(board, always_hide_cursor=Condition(lambda: self._helping)))
        line = TextArea(prompt="> ", multiline=False, wrap_lines=False, accept_handler=self._enter)
        return Layout(HSplit([Window(board, dont_extend_height=True), line, Window()]), line)

    def _draw(self) -> ANSI:
        self._cursor = Point(0, 0)
        if self._helping:
            usage, way = (
                (help_text.COMMANDS, "Enter") if self._mode == "typed" else (help_text.KEYS, "?")
            )
            return ANSI(as_shown(f"{usage}\n\n{help_text.LEGEND}\n\nPress {way} to go back."))
        frame = self._renderer.draw(self._session.screen_state(), self._window())
        self._cursor = Point(y=frame.cursor[0], x=frame.cursor[1])
        return ANSI(as_shown(paint(frame.lines, self._colours)))

    def _window(self) -> os.terminal_size:
        size = self._app.output.get_size()
        return os.terminal_size((size.columns, size.rows))

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, command in _KEYS[self._mode].items():
            for spelling in _spellings(key):
                bindings.add(spelling, eager=True)(partial(self._press, command))
        for key in ("c-c", "<sigint>"):
            bindings.add(key)(lambda _: self._leaving.set())
        # As in a shell, Ctrl-D ends the input only on an empty line.
        nothing_typed = Condition(lambda: not self._app.current_buffer.text)
        bindings.add("c-d", filter=nothing_typed)(lambda _: self._leaving.set())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        return bindings

    def _press(self, command: Command, _: object) -> None:
        if isinstance(command, Quit):
            self._leaving.set()
        elif self._helping or isinstance(command, Help):
            self._helping = not self._helping  # and no move, while the board is out of sight
        else:
            self._dispatcher.submit(lambda: command)

    def _enter(self, buffer: Buffer) -> bool:
        for line in buffer.text.splitlines() or [""]:  # a paste may hold several
            self._dispatcher.submit(partial(self._read, line))
        return False

    def _read(self, line: str) -> GameCommand | None:
        self._helping = False
        try:
            command = parse(line, self._session.backend.scene().size)
        except BadInput as fault:
            self._session.show_message(str(fault))
            return None
        if isinstance(command, Help | Quit):
            self._press(command, None)
            return None
        return command
