"""Why a file is no board."""

from cosweep.core.errors import InvalidSettings
from cosweep.core.sentences import Sentence, sentence
from cosweep.core.text import printable


class BadBoardFile(InvalidSettings):
    """The message is one short, printable line. `line` counts from 1, if one line is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else on_line(line, cause))
        self.line = line


def on_line(line: int, cause: str) -> Sentence:
    return sentence("Line {line}: {cause}", line=line, cause=cause)


def excerpt(text: str, limit: int) -> str:
    """Untrusted text, cut short and made safe to print."""
    shown = text if len(text) <= limit else text[: limit - 1] + "…"
    return printable(shown)
