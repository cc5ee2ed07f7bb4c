"""Players' names: those that the server picks, and the cleaning of those that people give."""

import re
import secrets
import unicodedata
from collections.abc import Collection

from cosweep.protocol import MAX_NAME

_ANIMALS = (
    *("Aardvark", "Armadillo", "Badger", "Beaver", "Chipmunk", "Ferret", "Fox", "Gecko"),
    *("Gerbil", "Gopher", "Hare", "Hedgehog", "Kiwi", "Lemming", "Marmot", "Meerkat"),
    *("Mole", "Otter", "Pangolin", "Platypus", "Puffin", "Stoat", "Vole", "Wombat"),
)
_UNPRINTABLE = {"Cc", "Cf", "Cs"}
# Formatting that is part of how a word or an emoji is spelled.
_JOINERS = "\u200c\u200d\u180e"
_TAGS = re.compile("(\U0001f3f4[\U000e0030-\U000e007a]{1,7}\U000e007f)|[\U000e0000-\U000e007f]")
# Letters, symbols and unassigned characters that draw nothing.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


def new_name(taken: Collection[str], prefix: str = "") -> str:
    free = [prefix + name for name in _ANIMALS if prefix + name not in taken]
    return secrets.choice(free) if free else f"{prefix}{secrets.choice(_ANIMALS)} {len(taken) + 1}"


def clean_name(name: str) -> str:
    return clean_text(name, MAX_NAME)


def clean_text(text: str, length: int) -> str:
    """One line, cut to `length`, that holds nothing but text. It is empty if nothing would show."""
    kept = "".join(filter(_is_text, " ".join(text[: length * 10].split())))
    edges = " " + _JOINERS
    cut = _without_stray_tags(_without_stray_tags(kept).strip(edges)[:length]).rstrip(edges)
    visible = (
        unicodedata.category(char)[0] not in "MZ"
        for char in _BLANKS.sub("", cut)
        if char not in _JOINERS
    )
    return cut if any(visible) else ""


def _is_text(char: str) -> bool:
    printable = unicodedata.category(char) not in _UNPRINTABLE
    return printable or char in _JOINERS or bool(_TAGS.match(char))


def _without_stray_tags(text: str) -> str:
    """Tag characters spell flags such as Scotland's. Anywhere else they only hide text."""
    return _TAGS.sub(r"\1", text)
