import pytest

from cosweep.store.errors import StoreError
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Cosweep, free_port
from tests.support.redises import Certificates, TlsRedis, ask
from tests.support.team import Team
from tests.support.waiting import eventually, wait_until


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def redis(tmp_path_factory, certificates):
    with TlsRedis(tmp_path_factory.mktemp("redis"), certificates) as process:
        yield process


async def test_a_game_is_played_over_tls(redis, certificates, tmp_path):
    url = f"{redis.url}?ssl_ca_certs={certificates.authority}"
    with Cosweep(tmp_path, redis_url=url) as server:
        async with Team(server.url) as team:
            await team.audit(url)


async def test_an_unknown_certificate_is_refused(connect, redis):
    with pytest.raises(StoreError, match=r"not trusted.*ssl_ca_certs.*ssl_cert_reqs=none"):
        await connect(redis.url)


async def test_a_certificate_for_another_host_is_refused(connect, redis, certificates):
    with pytest.raises(StoreError, match=r"not trusted.*mismatch"):
        await connect(f"rediss://localhost:{redis.tls_port}?ssl_ca_certs={certificates.authority}")


async def test_the_check_is_skipped_on_request(connect, redis, game):
    writer, reader = [await connect(f"{redis.url}?ssl_cert_reqs=none") for _ in range(2)]
    await writer.log.create(game, FIRST.stamp, b"opening")
    await reader.bus.subscribe(game, listener := RecordingListener())
    (entry,) = await extend(writer, game, FIRST, 1, bytes(1 << 20))
    assert await eventually(lambda: listener.entries) == [(FIRST, entry)]


async def test_a_client_certificate_is_shown_where_one_is_needed(connect, certificates, tmp_path):
    with TlsRedis(tmp_path, certificates, "--tls-auth-clients", "yes") as redis:
        url = f"{redis.url}?ssl_ca_certs={certificates.authority}"
        with pytest.raises(StoreError, match="ssl_certfile"):
            await connect(url)
        pair = f"&ssl_certfile={certificates.certificate}&ssl_keyfile={certificates.key}"
        await (await connect(url + pair)).ping()


async def test_a_plain_url_for_a_tls_port_is_explained(connect, redis):
    with pytest.raises(StoreError, match="start the URL with rediss"):
        await connect(f"redis://127.0.0.1:{redis.tls_port}")


async def test_a_tls_url_for_a_plain_port_is_explained(connect, redis):
    with pytest.raises(StoreError, match="TLS"):
        await connect(f"rediss://127.0.0.1:{redis.port}")


async def test_any_name_is_accepted_on_request(connect, redis, certificates):
    options = f"ssl_ca_certs={certificates.authority}&ssl_check_hostname=false"
    await (await connect(f"valkeys://localhost:{redis.tls_port}?{options}")).ping()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its one node announces 127.0.0.1, and its certificate names only localhost."""
    folder = tmp_path_factory.mktemp("cluster")
    certificates = Certificates(folder, "localhost")
    options = ("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    announce = ("--tls-cluster", "yes", "--cluster-announce-ip", "127.0.0.1")
    with TlsRedis(folder, certificates, *options, *announce) as node:
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        yield f"rediss://{{host}}:{node.tls_port}?ssl_ca_certs={certificates.authority}"


async def test_a_clusters_certificate_may_name_the_urls_host_alone(connect, cluster, game):
    store = await connect(cluster.format(host="localhost"))
    assert "Cluster at 127.0.0.1" in store.description
    await store.log.create(game, FIRST.stamp, b"opening")
    await store.bus.subscribe(game, RecordingListener())


async def test_a_certificate_that_names_neither_is_refused_with_the_option_to_add(connect, cluster):
    with pytest.raises(StoreError, match=r"add \?ssl_check_hostname=false"):
        await connect(cluster.format(host="127.0.0.1"))
