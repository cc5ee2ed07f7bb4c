"""Sentences for players: English text that a page can word again in its reader's language.

The English template is the key to its translations, so it must be a literal and a whole sentence.
A placeholder takes text, a number, another sentence, or a list of those. A literal that is given
straight to a refusal needs no `sentence` around it, since plain text is its own key.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

Value = str | int | float | Sequence[str | int | float]


class Sentence(str):
    """English text that remembers its template, `key`, and the values in it, `args`."""

    key: str
    args: Mapping[str, Value]


class Wording(TypedDict):
    """The fields that travel beside a sentence's English text."""

    key: str
    args: dict[str, Any]


def sentence(template: str, /, **args: Value) -> Sentence:
    return _filled(template, template, args)


def plural(one: str, many: str, n: int, /, **args: Value) -> Sentence:
    """A sentence that counts. `{n}` is the count."""
    return _filled(one, one if n == 1 else many, {"n": n, **args})


def paraphrased(text: str, general: Sentence) -> Sentence:
    """Exact English for programs and operators, which other languages give as `general`."""
    result = Sentence(text)
    result.key, result.args = general.key, general.args
    return result


def wording(said: str | BaseException) -> Wording:
    """The `key` and `args` of a sentence, or of the error that gives it.

    msgspec encodes no subclass of `str`, so a message is `Hint(text=str(said), **wording(said))`.
    """
    text = said.args[0] if isinstance(said, BaseException) and said.args else said
    if not isinstance(text, Sentence):
        return {"key": str(text), "args": {}}
    return {"key": text.key, "args": {name: _sent(value) for name, value in text.args.items()}}


def _filled(key: str, template: str, args: Mapping[str, Value]) -> Sentence:
    result = Sentence(template.format_map({name: _english(value) for name, value in args.items()}))
    result.key, result.args = key, args
    return result


def _english(value: Value) -> str | int | float:
    if isinstance(value, str | int | float):
        return value
    items = [str(item) for item in value]
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def _sent(value: Value) -> Any:
    if isinstance(value, Sentence):
        return {"text": str(value), **wording(value)}
    return value if isinstance(value, str | int | float) else [_sent(item) for item in value]
