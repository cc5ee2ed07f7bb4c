"""Play in plain lines: a frame after each change, a command on each line. Pipes work too."""

import asyncio
import contextlib
import dataclasses
import io
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable

from cosweep.core.text import printable
from cosweep.terminal import help_text
from cosweep.terminal.backend import Scene
from cosweep.terminal.commands import Help, Move, Quit, parse
from cosweep.terminal.coordinates import BadInput
from cosweep.terminal.drawing import Renderer
from cosweep.terminal.session import ScreenState, Session
from cosweep.terminal.styles import ColourMode, paint, wants_colour
from cosweep.terminal.tasks import first_of

MAX_LINE = 4096
FRAME_SECONDS = 0.1


async def play(session: Session) -> None:
    """Until `quit` or the end of input."""
    screen = LineScreen(session, help_text.typed_footer, "> ")
    screen.show()
    try:
        await first_of(_take_commands(session, screen), screen.follow())
    finally:
        screen.leave_prompt()


async def watch(session: Session) -> None:
    screen = LineScreen(session)
    screen.show()
    await screen.follow()


class LineScreen:
    """Standard output, as a roll of frames and replies with a prompt at its end."""

    def __init__(
        self,
        session: Session,
        footer: Callable[[Scene], str] = help_text.no_footer,
        prompt: str = "",
    ) -> None:
        self.turn = asyncio.Lock()
        self._session = session
        self._renderer = Renderer(footer, show_cursor=bool(prompt))
        self._colours = ColourMode.COLOUR if wants_colour() else ColourMode.PLAIN
        self._prompt = prompt
        self._prompting = False
        self._shown: object = None

    def show(self) -> None:
        state = self._session.screen_state()
        self._shown = _frame_key(state)
        window = _window() if self._prompt else None
        self.write(paint(self._renderer.draw(state, window).lines, self._colours))

    def write(self, text: str) -> None:
        self.leave_prompt()
        print(text, self._prompt, sep="\n", end="", flush=True)
        self._prompting = bool(self._prompt)

    def leave_prompt(self, *, echoed: bool = False) -> None:
        if self._prompting and not echoed:
            print(flush=True)
        self._prompting = False

    async def follow(self) -> None:
        """Show teammates' moves."""
        while True:
            await self._session.backend.changed()
            async with self.turn:
                if _frame_key(self._session.screen_state()) == self._shown:
                    continue
                self.show()
            await asyncio.sleep(FRAME_SECONDS)


async def _take_commands(session: Session, screen: LineScreen) -> None:
    echoed = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    async for line in _input_lines():
        async with screen.turn:
            screen.leave_prompt(echoed=echoed and line.endswith("\n"))
            try:
                if len(line) > MAX_LINE:
                    raise BadInput("That line is too long to be a command.")
                command = parse(line, session.backend.scene().size)
            except BadInput as fault:
                screen.write(str(fault))
                continue
            if isinstance(command, Quit):
                return
            if isinstance(command, Help):
                pages = help_text.pages(session.backend.scene(), help_text.COMMANDS)
                screen.write("\n\n".join(pages) + "\n")
                continue
            if isinstance(command, Move) and command.cell:
                session.aim(command.cell)
            if command and (refusal := await session.handle(command)):
                screen.write(printable(refusal))
                session.clear_message()
            else:
                screen.show()


async def _input_lines() -> AsyncIterator[str]:
    """Read in a daemon thread, since no event loop can wait for a file or a Windows console."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()
    wanted = threading.Semaphore()  # so that a long script waits in its pipe, not in memory

    def hand_over(line: str) -> None:
        wanted.acquire()
        loop.call_soon_threadsafe(lines.put_nowait, line)

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            with contextlib.suppress(OSError):
                # Not `sys.stdin`: Python aborts if a thread holds that one's lock at exit.
                raw = io.FileIO(0, closefd=False)
                text = io.TextIOWrapper(raw, "utf-8-sig", errors="replace")
                while line := text.readline(MAX_LINE + 1):
                    hand_over(line)
                    while len(line) > MAX_LINE and not line.endswith("\n"):
                        line = text.readline(MAX_LINE + 1)
            hand_over("")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        wanted.release()
        yield line


def _frame_key(state: ScreenState) -> object:
    """What is worth another frame: not the clock, nor a teammate's cursor."""
    return dataclasses.replace(state.scene, seconds=0, cursors=frozenset()), state.message


def _window() -> os.terminal_size | None:
    with contextlib.suppress(OSError):
        if all(size := os.get_terminal_size(sys.stdout.fileno())):
            return size
    return None
