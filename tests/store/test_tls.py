import pytest

from cosweep.store.errors import StoreError
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Cosweep
from tests.support.redises import Certificates, TlsRedis
from tests.support.team import Team
from tests.support.waiting import eventually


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
    await reader.bus.subscribe(game, ear := RecordingListener())
    (entry,) = await extend(writer, game, FIRST, 1, bytes(1 << 20))
    assert await eventually(lambda: ear.entries) == [(FIRST, entry)]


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
