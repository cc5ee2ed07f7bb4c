"""Turns a gettext catalogue into what a page loads, and makes up two languages for tests."""

import gettext
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

TEMPLATE = "languages/template.pot"

_CATALOGUE = re.compile(r"languages/([\w-]+)\.po")
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|</?\w+>)")
_ENGLISH = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ACCENTED = str.maketrans(_ENGLISH, "áƀçďéƒğĥíĵķľɱñóþɋřšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĽṀÑÓÞɊŘŠŢÚṼŴẊÝŽ")
_ARABIC = str.maketrans(_ENGLISH, "ابجدهفغحيخكلمنوثقرستعذصضطز" * 2)


def _accented(words: str) -> str:
    """40% longer, as German and Russian often are, by doubling two letters of every five."""
    return "".join(
        letter * (2 if letter.isalpha() and at % 5 in (0, 3) else 1)
        for at, letter in enumerate(words.translate(_ACCENTED))
    )


def _right_to_left(words: str) -> str:
    return words.translate(_ARABIC)


# Neither has a plain Latin letter, so English that bypassed the catalogue stands out.
TEST_LANGUAGES = {"en-XA": ("ltr", _accented), "ar-XB": ("rtl", _right_to_left)}


def translated(names: Iterable[str]) -> list[str]:
    """The codes of the languages that have a catalogue among these files."""
    return sorted(found[1] for name in names if (found := _CATALOGUE.fullmatch(name)))


def page_catalogue(sources: Mapping[str, bytes], code: str) -> bytes:
    """The `Catalogue` of static/js/shared/words.js. What it leaves out is shown in English."""
    if code in TEST_LANGUAGES:
        direction, disguise = TEST_LANGUAGES[code]
        messages = read_po(io.BytesIO(sources[TEMPLATE]))
        sentences = {_key(each): _made_up(each, disguise) for each in messages if each.id}
    else:
        locale = Locale.parse(code, sep="-")
        direction = locale.text_direction
        messages = read_po(io.BytesIO(sources[f"languages/{code}.po"]))
        forms = plural_forms(locale, messages)
        sentences = {_key(each): _translation(each, forms) for each in messages if _ready(each)}
    catalogue = {"code": code, "dir": direction, "sentences": sentences}
    return json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).encode()


def plural_forms(locale: Locale, catalogue: Catalog) -> dict[str, int]:
    """Which of gettext's numbered forms serves each of the categories that a browser knows."""
    form_of = gettext.c2py(catalogue.plural_expr)
    # In some languages only fractions are "other", and gettext has no form for those.
    last = {"other": catalogue.num_plurals - 1}
    return last | {locale.plural_form(n): form_of(n) for n in range(200)}


def _key(message: Message) -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{english}" if message.context else english


def _ready(message: Message) -> bool:
    strings = [message.string] if isinstance(message.string, str) else message.string
    return bool(message.id and strings and all(strings) and not message.fuzzy)


def _translation(message: Message, forms: Mapping[str, int]) -> str | dict[str, str]:
    strings = message.string or ""
    if isinstance(strings, str):
        return strings
    return {category: strings[form] for category, form in forms.items()}


def _made_up(message: Message, disguise: Callable[[str], str]) -> str | dict[str, str]:
    def disguised(english: str) -> str:
        parts = _NOT_WORDS.split(english)
        return "".join(part if at % 2 else disguise(part) for at, part in enumerate(parts))

    if isinstance(message.id, str):
        return disguised(message.id)
    return {"one": disguised(message.id[0]), "other": disguised(message.id[1])}
