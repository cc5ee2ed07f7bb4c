"""The `cosweep` command: in this process, through pipes, or on a pseudo-terminal."""

import contextlib
import io
import os
import subprocess
import sys
import termios
import threading
from unittest import mock

import pyte
import pytest

from cosweep.cli import main
from tests.support.processes import clean_env
from tests.support.waiting import PATIENCE, eventually

COSWEEP = (sys.executable, "-m", "cosweep")
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
ENTER, ESC, CTRL_C, CTRL_D = "\r\x1b\x03\x04"

# Ctrl-C and resizes are signals only to a process whose controlling terminal this is.
# A suite that a script runs in the background has SIGINT ignored, which a child would inherit.
_LOG_IN = """
import os, signal
os.login_tty(os.dup(0))
signal.signal(signal.SIGINT, signal.default_int_handler)
from cosweep.cli import main
main()
"""


def environment(**extra):
    """As a person's shell has it: with colour, buffered output and cached bytecode."""
    env = clean_env(TERM="xterm", PYTHONIOENCODING="utf-8")
    unset = ("NO_COLOR", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in env.items() if name not in unset} | extra


def call(*args):
    """Quick, for a command that reads no input."""
    argv, out, err = ["cosweep", *map(str, args)], io.StringIO(), io.StringIO()
    with (
        mock.patch.multiple(sys, argv=argv, stdout=out, stderr=err),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return subprocess.CompletedProcess(argv, ending.value.code or 0, out.getvalue(), err.getvalue())


def pipe(*args, typed="", **env):
    return subprocess.run(
        [*COSWEEP, *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env=environment(**env),
        timeout=PATIENCE,
    )


def board_file(folder, picture):
    path = folder / "board.txt"
    path.write_text("\n".join(picture))
    return path


class Terminal:
    """A command on a real pseudo-terminal, and the screen that a person would see."""

    def __init__(self, *args, lines=24, columns=80, **env):
        self.output = b""
        self._screen = pyte.Screen(columns, lines)
        self._lock = threading.Lock()
        self._master, self._slave = os.openpty()
        termios.tcsetwinsize(self._master, (lines, columns))
        self._modes = termios.tcgetattr(self._master)
        self.process = subprocess.Popen(
            [sys.executable, "-c", _LOG_IN, *map(str, args)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave),
            env=environment(**env),
        )
        os.close(self._slave)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    @property
    def lines(self):
        with self._lock:
            return [line.rstrip() for line in self._screen.display]

    @property
    def colours(self):
        with self._lock:
            cells = [cell for line in self._screen.buffer.values() for cell in line.values()]
        return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}

    @property
    def restored(self):
        """Whether the shell gets back its modes, its own screen and a visible cursor."""
        return (
            termios.tcgetattr(self._master) == self._modes
            and self.output.count(b"\x1b[?1049h") == self.output.count(b"\x1b[?1049l")
            and not self._screen.cursor.hidden
        )

    def type(self, *keys):
        os.write(self._master, "".join(keys).encode())

    def resize(self, lines, columns):
        with self._lock:
            self._screen.resize(lines, columns)
        termios.tcsetwinsize(self._master, (lines, columns))

    async def shows(self, *texts):
        def shown():
            screen = "\n".join(self.lines) + "\n"
            return all(text in screen for text in texts)

        await self._until(shown, texts)

    async def lacks(self, text):
        await self._until(lambda: not any(text in line for line in self.lines), f"no {text}")

    async def ends(self):
        await self._until(lambda: not self._reader.is_alive(), "the command to end")
        return self.process.wait(PATIENCE)

    async def _until(self, check, what):
        try:
            await eventually(check, what)
        except AssertionError as failure:
            failure.add_note("\n".join(self.lines))
            raise

    def _read(self):
        stream = pyte.ByteStream(self._screen)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while data := os.read(self._master, 65536):
                with self._lock:
                    self.output += data
                    stream.feed(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        os.close(self._master)
        assert b"Traceback" not in self.output, self.output[-2000:].decode(errors="replace")
