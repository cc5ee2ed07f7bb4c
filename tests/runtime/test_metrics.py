import prometheus_client
import pytest

from cosweep.runtime import counters


@pytest.mark.parametrize("amount", [0, 1, 1.5, 2, 4, 4.01, 1e9])
def test_our_histogram_counts_as_the_librarys_does(amount):
    ours = counters.Histogram("size", "", (1, 2, 4))
    theirs = prometheus_client.Histogram("size", "", buckets=(1, 2, 4), registry=None)
    ours.observe(amount)
    theirs.observe(amount)
    expected = [each for each in theirs.collect()[0].samples if each.name != "size_created"]
    assert next(counters.Collector([ours], None).collect()).samples == expected
