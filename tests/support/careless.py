"""Logs that each break one of the store's promises, to show that the fault tests would notice."""

from cosweep.store.errors import Diverged


class _Wrapper:
    def __init__(self, log):
        self._log = log

    def __getattr__(self, name):
        return getattr(self._log, name)


class AppendsTwice(_Wrapper):
    """Never looks for an earlier try of a write."""

    async def append(self, game, after, stamp, data):
        missed = await self._log.read(game, after)
        end = missed[-1].position if missed else after
        return missed + await self._log.append(game, end, stamp, data)


class TrustsNumbers(_Wrapper):
    """Knows an entry by its number alone."""

    async def append(self, game, after, stamp, data):
        return await self._at_any_stamp(self._log.append, game, after, stamp, data)

    async def read(self, game, after):
        return await self._at_any_stamp(self._log.read, game, after)

    async def _at_any_stamp(self, call, game, after, *rest):
        try:
            return await call(game, after, *rest)
        except Diverged:
            if not (found := await self._log.read_range(game, after.number, after.number)):
                raise
            return await call(game, found[0].position, *rest)


def opener(wrap_log):
    """An `open_store` for `serve`, whose log is wrapped."""

    async def open_store(config):
        store = await config.open_store()
        store.log = wrap_log(store.log)
        return store

    return open_store
