web: test -n "${REDIS_URL:?is not set. Attach a Redis, since this host does not keep its disk.}" && exec cosweep serve --host :: --port "$PORT"
