"""Players' names: those that the server picks, and the cleaning of those that people give."""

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
_EMOJI_JOINER = "\u200d"


def new_name(taken: Collection[str], prefix: str = "") -> str:
    free = [prefix + name for name in _ANIMALS if prefix + name not in taken]
    return secrets.choice(free) if free else f"{prefix}{secrets.choice(_ANIMALS)} {len(taken) + 1}"


def clean_name(name: str) -> str:
    return clean_text(name, MAX_NAME)


def clean_text(text: str, length: int) -> str:
    """One line, cut to `length`, that holds nothing but text. It may come out empty."""
    spaced = " ".join(text[: length * 10].split())
    kept = (c for c in spaced if c == _EMOJI_JOINER or unicodedata.category(c) not in _UNPRINTABLE)
    edges = " " + _EMOJI_JOINER
    return "".join(kept).strip(edges)[:length].rstrip(edges)
