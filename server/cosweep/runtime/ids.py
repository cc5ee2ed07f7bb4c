"""Random ids and secrets, which a pure game cannot make for itself."""

import re
import secrets
import string

GAME_ID = re.compile(r"[A-Za-z0-9]{16}")

# Letters and digits alone: chat programs cut a link short at a final hyphen or underscore.
_ALPHABET = string.ascii_letters + string.digits


def new_game_id() -> str:
    return _word(16)


def new_secret() -> str:
    return _word(22)


def new_deal() -> str:
    return _word(8)


def _word(length: int) -> str:
    number, letters = secrets.randbelow(len(_ALPHABET) ** length), []
    for _ in range(length):
        number, digit = divmod(number, len(_ALPHABET))
        letters.append(_ALPHABET[digit])
    return "".join(letters)
