"""What a translation must have in common with its English."""

import gettext
import re
from collections.abc import Iterator

from babel import Locale
from babel.messages import Catalog, Message

_BLANK = re.compile(r"\{(\w+)(?::[^{}]*)?\}|(</?\w+>)")


def faults(catalogue: Catalog, code: str) -> Iterator[str]:
    category_of = Locale.parse(code, sep="-").plural_form
    form_of = gettext.c2py(catalogue.plural_expr)
    pairs = {(category_of(n), form_of(n)) for n in range(200)}
    if len(pairs) != len(dict(pairs)) or len(pairs) != len({form for _, form in pairs}):
        yield f"{code}: the header's Plural-Forms are not those of the language."
    for message in catalogue:
        if message.id and (fault := _fault(message, catalogue.num_plurals)):
            yield f"{code}: {message.id!r} {fault}."


def _fault(message: Message, forms: int) -> str | None:
    english = [message.id] if isinstance(message.id, str) else message.id
    strings = [message.string] if isinstance(message.string, str) else message.string or []
    if not any(strings):
        return None
    if len(strings) != (forms if message.pluralizable else 1) or not all(strings):
        return "lacks a plural form, or has one too many"
    wanted = _blanks(english[-1])
    for string in strings:
        found = _blanks(string)
        # A form may spell its count out, as "one mine" does, or Arabic's form for two.
        if message.pluralizable:
            found, wanted = found - {"n"}, wanted - {"n"}
        if found != wanted:
            return f"has the placeholders {sorted(found)}, and needs {sorted(wanted)}"
    if message.pluralizable and "n" in _blanks(english[-1]) - _blanks(strings[-1]):
        return "does not show its count"
    return None


def _blanks(text: str) -> set[str]:
    return {name or tag for name, tag in _BLANK.findall(text)}
