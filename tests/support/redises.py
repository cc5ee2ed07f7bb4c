"""Redis in its other shapes: behind TLS, under Sentinel, and as a cluster."""

import contextlib

import trustme
from redis import Redis as Client
from redis import RedisError
from redis.crc import key_slot

from cosweep.store.redis.keys import game_keys
from tests.support.processes import Process, Redis, free_port
from tests.support.waiting import PATIENCE, wait_until

SERVICE = "mines"
_REPLICATE_AT_ONCE = ("--repl-diskless-sync-delay", "0")


def ask(node, *command, **access):
    """Redis's raw answer, through a client that shares no code with Cosweep's."""
    url = f"redis://127.0.0.1:{node.port}"
    with Client.from_url(url, protocol=2, socket_timeout=PATIENCE, **access) as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


def connections(node):
    """How many connections Cosweep's processes hold to a node."""
    return ask(node, "CLIENT", "LIST").count(b" name=cosweep ")


def replicated(primary):
    """Wait until a replica holds all that `primary` does now."""
    with Client("127.0.0.1", primary.port, protocol=2, single_connection_client=True) as client:
        client.set("replicated", 1)  # WAIT covers only its own connection's writes.
        wait_until(lambda: client.wait(1, 100), "the replica")


class Certificates:
    """An authority of the test's own, and a certificate from it for `name`."""

    def __init__(self, folder, name="127.0.0.1"):
        authority = trustme.CA()
        issued = authority.issue_cert(name)
        self.authority, self.certificate, self.key = (
            str(folder / f"{name}.pem") for name in ("authority", "certificate", "key")
        )
        authority.cert_pem.write_to_path(self.authority)
        issued.cert_chain_pems[0].write_to_path(self.certificate)
        issued.private_key_pem.write_to_path(self.key)


class TlsRedis(Redis):
    """`url` is its TLS port's. The plain `port` is for the test itself."""

    def __init__(self, folder, certificates, *options):
        self.tls_port = free_port()
        super().__init__(
            folder,
            *("--tls-port", str(self.tls_port), "--tls-auth-clients", "no"),
            *("--tls-cert-file", certificates.certificate, "--tls-key-file", certificates.key),
            *("--tls-ca-cert-file", certificates.authority),
            *options,
        )
        self.url = f"rediss://127.0.0.1:{self.tls_port}"


class Sentinel(Redis):
    def __init__(self, folder, primary, *lines):
        super().__init__(folder)
        self.config = self.folder / "sentinel.conf"
        # With a quorum that it can never reach alone, it fails over only when a test says so.
        watch = f"sentinel monitor {SERVICE} 127.0.0.1 {primary.port} 9"
        self.config.write_text("\n".join([watch, *lines, ""]))

    def command(self):
        return [super().command()[0], self.config, "--sentinel", *super().command()[1:7]]

    ready = Process.ready


class SentinelGroup(contextlib.ExitStack):
    """A primary, its replica, and a sentinel."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.primary = stack.enter_context(Redis(self._folder / "a", *_REPLICATE_AT_ONCE))
            follow = ("--replicaof", "127.0.0.1", str(self.primary.port))
            self.replica = stack.enter_context(Redis(self._folder / "b", *follow))
            replicated(self.primary)
            self.sentinel = stack.enter_context(Sentinel(self._folder / "s", self.primary))
            self.push(stack.pop_all())
        self.url = f"redis+sentinel://127.0.0.1:{self.sentinel.port}/{SERVICE}"
        return self

    def knows_its_replica(self):
        replicas = ask(self.sentinel, "SENTINEL", "REPLICAS", SERVICE)
        return any(b"ok" in fields and b"slave" in fields for fields in replicas)

    def fail_over(self):
        def accepted():
            with contextlib.suppress(RedisError):  # until the sentinel has met the replica
                return ask(self.sentinel, "SENTINEL", "FAILOVER", SERVICE)

        wait_until(accepted, "the failover")


class Cluster(contextlib.ExitStack):
    """Primaries that share the slots evenly. `url` names only the first."""

    def __init__(self, folder, shards):
        super().__init__()
        self._folder, self._shards = folder, shards
        self._nodes = []

    def __enter__(self):
        try:
            self.primaries = [self._start_node() for _ in range(self._shards)]
            for number, node in enumerate(self.primaries):
                first, stop = (16384 * n // self._shards for n in (number, number + 1))
                ask(node, "CLUSTER", "ADDSLOTSRANGE", first, stop - 1)
            self._wait_until_whole()
        except BaseException:
            self.close()
            raise
        self.url = f"redis+cluster://127.0.0.1:{self.primaries[0].port}"
        return self

    def add_replica(self, primary):
        replica = self._start_node()
        self._wait_until_whole()
        ask(replica, "CLUSTER", "REPLICATE", name_of(primary))
        replicated(primary)
        wait_until(
            lambda: name_of(replica).decode() in str(ask(primary, "CLUSTER", "SLOTS")), "the gossip"
        )
        return replica

    def owner(self, game):
        ranges = ask(self.primaries[0], "CLUSTER", "SLOTS")
        port = next(node[1] for first, last, node, *_ in ranges if first <= slot(game) <= last)
        return next(node for node in self._nodes if node.port == port)

    def _start_node(self):
        bus = free_port()
        options = ("--cluster-enabled", "yes", "--cluster-port", str(bus), *_REPLICATE_AT_ONCE)
        node = self.enter_context(Redis(self._folder / str(len(self._nodes)), *options))
        ask(node, "CLUSTER", "SET-CONFIG-EPOCH", len(self._nodes) + 1)
        for other in self._nodes:
            ask(other, "CLUSTER", "MEET", "127.0.0.1", node.port, bus)
        self._nodes.append(node)
        return node

    def _wait_until_whole(self):
        def whole(node):
            known = ask(node, "CLUSTER", "NODES").splitlines()
            met = len(known) == len(self._nodes) and b"handshake" not in b"".join(known)
            return met and b"cluster_state:ok" in ask(node, "CLUSTER", "INFO")

        wait_until(lambda: all(map(whole, self._nodes)), "the cluster")


def name_of(node):
    return ask(node, "CLUSTER", "MYID")


def slot(game):
    return key_slot(game_keys(game)[1])
