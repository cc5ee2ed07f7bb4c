import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep.store.errors import StoreError
from cosweep.store.redis.address import parse_url


@pytest.mark.parametrize(
    ("url", "shape", "endpoints", "db"),
    [
        ("redis://db", "single", "db:6379", 0),
        (" REDIS://db:7000/3\n", "single", "db:7000", 3),
        ("redis://[::1]:7000?db=2", "single", "[::1]:7000", 2),
        ("redis://:7000", "single", "localhost:7000", 0),
        ("valkeys+cluster://a", "cluster", "a:6379", 0),
        ("unix:///run/redis.sock?db=4", "single", "/run/redis.sock", 4),
        ("redis+sentinel://a,b:1/mines/5", "sentinel", "a:26379 b:1", 5),
        ("rediss+cluster://a,b:1/", "cluster", "a:6379 b:1", 0),
    ],
)
def test_a_url_gives_the_shape_the_nodes_and_the_database(url, shape, endpoints, db):
    address = parse_url(url)
    assert (address.shape, address.options.db) == (shape, db)
    assert " ".join(map(str, address.endpoints)) == endpoints


@pytest.mark.parametrize(
    ("url", "username", "password"),
    [
        ("redis://:secret@db", "", "secret"),
        ("redis://secret@db", "", "secret"),
        ("redis://ann:se%2Fc@r:et@db", "ann", "se/c@r:et"),
        ("redis://db?username=ann&password=secret", "ann", "secret"),
        ("redis://db?password=se+cret", "", "se+cret"),
        ("unix://ann:secret@/run/redis.sock", "ann", "secret"),
    ],
)
def test_a_url_gives_the_login(url, username, password):
    address = parse_url(url)
    assert address.options.logins[0] == (username, password)
    assert password not in repr(address)


def test_sentinels_have_a_login_of_their_own():
    address = parse_url("redis+sentinel://:data@a/mines?sentinel_password=watch")
    assert address.options.logins + address.sentinel_options.logins == (("", "data"), ("", "watch"))


@pytest.mark.parametrize(
    ("query", "check"), [("", "required"), ("ssl_cert_reqs=CERT_NONE", "none")]
)
def test_certificates_are_checked_unless_the_url_says_otherwise(query, check):
    assert parse_url(f"rediss://db?{query}").options.tls["ssl_cert_reqs"] == check


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("db:6379", "must start with"),
        ("http://:secret@db", "must start with"),
        ("redis+cluster://a,", "needs a host"),
        ("redis://:secret@db:99999", "needs a host"),
        ("redis://ann:secret", "needs a host"),
        ("redis://:secret/x@db", "percent-encode"),
        ("redis://:secret#x@db", "percent-encode"),
        ("redis://:secret[x@db", "percent-encode"),
        ("redis://:secret?x@db", "percent-encode"),
        ("redis://db/secret", "as a number"),
        ("redis://db?secret=1", "unknown option"),
        ("redis://db?socket_timeout=secret", "value for socket_timeout"),
        ("redis://db?socket_timeout=-1", "as seconds"),
        ("rediss://db?ssl_ciphers=secret", "OpenSSL does not know"),
        ("redis://a,b", "several hosts"),
        ("redis://db?ssl_cert_reqs=none", "must start with rediss"),
        ("rediss://db?ssl_cert_reqs=secret", "optional or none"),
        ("rediss://db?ssl_ca_certs=secret", "readable PEM file"),
        ("rediss://db?ssl_certfile=secret", "readable pair"),
        ("redis+sentinel://:secret@db", "service's name"),
        ("redis+cluster://db/1", "only database 0"),
        ("unix://secret", "full path"),
        ("unix:///run/%00", "full path"),
    ],
)
def test_a_bad_url_is_explained_without_being_repeated(url, complaint):
    with pytest.raises(StoreError, match=complaint) as raised:
        parse_url(url)
    assert "secret" not in str(raised.value)


@given(
    st.sampled_from(["redis", "redis+sentinel", "redis+cluster", "unix"]),
    st.text("a1:/@?#[]%,=&. é℀\udc80", max_size=12),
)
def test_any_url_is_read_or_refused_in_one_line(scheme, rest):
    try:
        line = repr(parse_url(f"{scheme}://{rest}").endpoints[0])
    except StoreError as error:
        line = str(error)
    assert line.isprintable()
