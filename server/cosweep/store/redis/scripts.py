"""The Lua scripts, each known by its digest, as EVALSHA wants it."""

import hashlib
from importlib.resources import files

from cosweep.store import limits

SOURCES: dict[object, bytes] = {}

_FOLDER = files("cosweep.store.redis") / "lua"


def _script(name: str, *includes: str) -> bytes:
    """Redis has no imports, so the limits and shared parts go in below the script's `#!lua` line.

    That line also makes a full or read-only Redis refuse a writing script before it starts,
    and never in the middle.
    """
    shebang, _, body = (_FOLDER / f"{name}.lua").read_text("utf-8").partition("\n")
    shared = [(_FOLDER / f"shared_{part}.lua").read_text("utf-8") for part in includes]
    constants = [f"local {key} = {value}" for key, value in vars(limits).items() if key.isupper()]
    source = "\n".join([shebang, *constants, *shared, body]).encode()
    digest = hashlib.sha1(source, usedforsecurity=False).hexdigest().encode()
    SOURCES[digest] = source
    return digest


CHECK_RIGHTS = _script("check_rights")

CREATE = _script("create", "log")
APPEND = _script("append", "log")
READ = _script("read", "log")
SAVE_CHECKPOINT = _script("save_checkpoint", "log")
LOAD_CHECKPOINT = _script("load_checkpoint", "log")

LOBBY_PUT = _script("lobby_put", "lobby")
LOBBY_WITHDRAW = _script("lobby_withdraw", "lobby")

CHAT_APPEND = _script("chat_append", "log", "chat")
CHAT_READ = _script("chat_read", "chat")
CHAT_ERASE = _script("chat_erase", "chat")

DAILY_DEAL = _script("daily_deal")
DAILY_ADD = _script("daily_add", "log", "daily")
DAILY_STANDING = _script("daily_standing", "daily")
DAILY_REWRITE = _script("daily_rewrite")

MEMOS = _script("memos", "log")

DUMP_GAME = _script("dump_game", "log", "chat")
DUMP_LISTING = _script("dump_listing")
DUMP_DAY = _script("dump_day")
STAGE_ENTRIES = _script("stage_entries")
RESTORE_GAME = _script("restore_game", "log", "chat")
RESTORE_LISTING = _script("restore_listing", "lobby")
RESTORE_DAY = _script("restore_day", "log", "daily")
