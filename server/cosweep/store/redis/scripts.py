"""The Lua scripts, each known by its digest, as EVALSHA wants it."""

import hashlib
from importlib.resources import files

from cosweep.store.limits import LOBBY_GAMES, PAGE_BYTES, PAGE_ENTRIES

SOURCES: dict[object, bytes] = {}

_FOLDER = files("cosweep.store.redis") / "lua"
_CONSTANTS = (
    f"local PAGE_ENTRIES, PAGE_BYTES, LOBBY_GAMES = {PAGE_ENTRIES}, {PAGE_BYTES}, {LOBBY_GAMES}"
)


def _script(name: str) -> bytes:
    """Redis has no imports, so the shared part goes in below each script's `#!lua` line.

    That line also makes a full or read-only Redis refuse a writing script before it starts,
    and never in the middle.
    """
    shebang, _, body = (_FOLDER / f"{name}.lua").read_text("utf-8").partition("\n")
    shared = (_FOLDER / "shared.lua").read_text("utf-8")
    source = "\n".join([shebang, _CONSTANTS, shared, body]).encode()
    digest = hashlib.sha1(source, usedforsecurity=False).hexdigest().encode()
    SOURCES[digest] = source
    return digest


CREATE = _script("create")
APPEND = _script("append")
READ = _script("read")
SAVE_CHECKPOINT = _script("save_checkpoint")
LOAD_CHECKPOINT = _script("load_checkpoint")
LOBBY_PUT = _script("lobby_put")
LOBBY_PAGE = _script("lobby_page")
LOBBY_WITHDRAW = _script("lobby_withdraw")
CHECK_RIGHTS = _script("check_rights")
