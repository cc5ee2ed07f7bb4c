"""What a call to the store may raise."""


class StoreError(Exception):
    """Base of the store's errors. The message is one line, and never holds a password."""


class Unavailable(StoreError):
    """The store is silent, unreachable or full. A write may or may not have happened."""


class OutOfSpace(Unavailable):
    """The store is full. Nothing was written, and it can still be read."""


class Diverged(StoreError):
    """The log holds another entry, or none, where the caller stands. Nothing was written."""


class Missing(StoreError):
    """There is no such game: it never existed, or it expired. Nothing was written."""


class Locked(StoreError):
    """A server or an import has the SQLite folder."""
