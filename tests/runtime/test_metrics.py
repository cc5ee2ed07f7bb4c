import prometheus_client
import pytest

from cosweep.runtime import metrics


@pytest.mark.parametrize("amount", [0, 1, 1.5, 2, 4, 4.01, 1e9])
def test_our_histogram_counts_as_the_librarys_does(amount):
    def samples(kind):
        histogram = kind("size", "", buckets=(1, 2, 4), registry=None)
        histogram.observe(amount)
        return [each for each in histogram.collect()[0].samples if each.name != "size_created"]

    assert samples(metrics.Histogram) == samples(prometheus_client.Histogram)
