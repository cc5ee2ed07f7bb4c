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
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.widgets import TextArea

from cosweep.core.geometry import MAX_SIDE
from cosweep.terminal import help_text
from cosweep.terminal.commands import (
    DIFFICULTY_KEYS,
    REACTIONS_ADVICE,
    AskHint,
    ChangeTeam,
    Command,
    GameCommand,
    Help,
    Move,
    NewBoard,
    Quit,
    Start,
    Step,
    parse,
)
from cosweep.terminal.coordinates import BadInput
from cosweep.terminal.dispatch import Dispatcher
from cosweep.terminal.drawing import Renderer
from cosweep.terminal.fitting import paginate
from cosweep.terminal.session import Session
from cosweep.terminal.streams import as_shown
from cosweep.terminal.styles import ColourMode, paint, wants_colour
from cosweep.terminal.tasks import first_of

Mode = Literal["keys", "typed"]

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
_LIVE: dict[str, Command] = {"s": Start(), "tab": ChangeTeam("next")}
_OPEN_LINE = {"t": "say ", "r": "react ", "/": "", ":": ""}
"""Keys that open the command line, and what it starts with."""
# What the same keys type on a Russian, Ukrainian or Belarusian keyboard.
_CYRILLIC = dict(zip("qfchntrs/", ("й", "а", "с", "р", "т", "е", "к", "ыі", "."), strict=True))  # noqa: RUF001


def _spellings(key: str) -> set[str]:
    letters = {key, *_CYRILLIC.get(key, "")}
    return letters | {letter.upper() for letter in letters if len(letter) == 1}


class FullScreen:
    def __init__(self, session: Session, mode: Mode) -> None:
        self._session = session
        self._mode = mode
        self._renderer = Renderer(
            help_text.keys_footer if mode == "keys" else help_text.typed_footer
        )
        self._colours = ColourMode.COLOUR if wants_colour() else ColourMode.MONO
        self._help_pages: list[str] = []  # those still to read, the one on show first
        self._line = TextArea(
            prompt="> ", multiline=False, wrap_lines=False, accept_handler=self._enter
        )
        self._unconfirmed: Command | None = None
        self._line_open = mode == "typed"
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
        frame = Renderer(help_text.no_footer, show_cursor=False).draw(
            self._session.screen_state(), self._window()
        )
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
        control = FormattedTextControl(
            self._draw, focusable=True, get_cursor_position=lambda: self._cursor
        )
        helping = Condition(lambda: bool(self._help_pages))
        self._board = Window(control, dont_extend_height=True, always_hide_cursor=helping)
        line = ConditionalContainer(self._line, Condition(lambda: self._line_open))
        return Layout(
            HSplit([self._board, line, Window()]), self._line if self._line_open else self._board
        )

    def _draw(self) -> ANSI:
        self._cursor = Point(0, 0)
        if self._help_pages:
            key = "Enter" if self._mode == "typed" else "any key"
            goal = "for more" if self._help_pages[1:] else "to go back"
            return ANSI(as_shown(f"{self._help_pages[0]}\n\nPress {key} {goal}."))
        frame = self._renderer.draw(self._session.screen_state(), self._window())
        self._cursor = Point(y=frame.cursor[0], x=frame.cursor[1])
        return ANSI(as_shown(paint(frame.lines, self._colours)))

    def _window(self) -> os.terminal_size:
        size = self._app.output.get_size()
        return os.terminal_size((size.columns, size.rows))

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        playing = Condition(lambda: not self._line_open)  # so that typing never plays a move
        live = self._session.backend.scene().roster is not None
        commands = _STEPS | _LEAVING | _PLAYING | (_LIVE if live else {})
        actions = {key: partial(self._press, command) for key, command in commands.items()}
        if live:
            actions |= {key: partial(self._open_line, text) for key, text in _OPEN_LINE.items()}
        for key, action in actions.items():
            for spelling in _spellings(key):
                bindings.add(spelling, eager=True, filter=playing)(action)
        bindings.add("<any>", filter=playing)(lambda _: self._turn_page())
        if self._mode == "keys":
            bindings.add("escape", eager=True, filter=~playing)(lambda _: self._close_line())
            bindings.add("<bracketed-paste>", filter=~playing)(self._paste_as_one_line)
        for key in ("c-c", "<sigint>"):
            bindings.add(key)(lambda _: self._leaving.set())
        # As in a shell, Ctrl-D ends the input only on an empty line.
        nothing_typed = Condition(lambda: not self._app.current_buffer.text)
        bindings.add("c-d", filter=nothing_typed)(lambda _: self._leaving.set())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        return bindings

    def _press(self, command: Command, _: object) -> None:
        scene = self._session.backend.scene()
        confirmed, self._unconfirmed = command == self._unconfirmed, None
        if self._help_pages:  # no move, while the board is out of sight
            self._turn_page()
        elif isinstance(command, Quit):
            self._leaving.set()
        elif isinstance(command, Help):
            usage = help_text.COMMANDS if self._mode == "typed" else help_text.KEYS
            columns, lines = self._window()
            window = os.terminal_size((columns, lines - self._line_open))
            topics = help_text.pages(scene, usage)
            self._help_pages = [page for topic in topics for page in paginate(topic, window)]
        elif isinstance(command, NewBoard) and scene.hosts_others and not confirmed:
            # One stray key, such as the N of a word meant for the chat, must not restart them.
            self._unconfirmed = command
            self._session.show_message(
                "That ends this round for everyone, and drops its points. Press it again to do so."
            )
        else:
            self._dispatcher.submit(lambda: command)

    def _turn_page(self) -> None:
        del self._help_pages[:1]

    def _open_line(self, text: str, _: object) -> None:
        if self._help_pages:
            self._turn_page()
            return
        if text.startswith("react"):
            self._session.show_message(REACTIONS_ADVICE)
        self._line_open = True
        self._app.layout.focus(self._line)
        self._line.buffer.insert_text(text)

    def _paste_as_one_line(self, event: KeyPressEvent) -> None:
        """What is pasted into the chat must not become moves."""
        self._line.buffer.insert_text(" ".join(event.data.splitlines()))

    def _close_line(self) -> None:
        self._line.buffer.reset()
        self._line_open = False
        self._app.layout.focus(self._board)

    def _enter(self, buffer: Buffer) -> bool:
        lines = buffer.text.splitlines() or [""]  # a paste may hold several
        if self._mode == "keys":
            self._close_line()
        for line in lines:
            self._dispatcher.submit(partial(self._read, line))
        return False

    def _read(self, line: str) -> GameCommand | None:
        self._help_pages = [] if line.strip() else self._help_pages[1:]
        try:
            command = parse(line, self._session.backend.scene().size)
        except BadInput as fault:
            self._session.show_message(str(fault))
            return None
        if isinstance(command, Help | Quit):
            self._press(command, None)
            return None
        return command
