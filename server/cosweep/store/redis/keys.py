"""The names of keys and channels. A cluster keeps keys with one {tag} on one node."""

import functools

from cosweep.store.daily import Day

LOBBY_TAG = b"lobby"
LOBBY_KEYS = (b"cosweep:{lobby}:order", b"cosweep:{lobby}:cards")


@functools.lru_cache(maxsize=4096)
def game_keys(game: str) -> tuple[bytes, bytes, bytes]:
    """A game's hash tag, its log and its checkpoint."""
    tag = b"game:" + game.encode()
    return tag, b"cosweep:{%b}:log" % tag, b"cosweep:{%b}:checkpoint" % tag


@functools.lru_cache(maxsize=4096)
def channels(db: int, game: str) -> tuple[bytes, bytes]:
    """A game's channel for notes, which every release knows, and its channel for entries.

    A script publishes the entries, and ElastiCache Serverless lets it use only a channel with the
    hash tag of its keys. All of a server's databases share its channels, so the names have `db`.
    """
    return b"cosweep:%d:%b" % (db, game.encode()), b"cosweep:%d:{%b}" % (db, game_keys(game)[0])


def day_keys(day: Day) -> tuple[bytes, bytes, bytes, bytes]:
    """A day's hash tag, its board, and its solo and team tables."""
    tag = f"daily:{day.date}:{day.difficulty}".encode()
    return tag, b"cosweep:{%b}:board" % tag, b"cosweep:{%b}:solo" % tag, b"cosweep:{%b}:team" % tag
