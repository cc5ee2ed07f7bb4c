"""The operator's pages list all that the server has, and nothing that it lacks."""

import dataclasses
import inspect
import math
import re

from cosweep.cli.serve import serve
from cosweep.runtime import metrics
from cosweep.runtime.limits import Limits
from cosweep.store.redis.address import parse_url
from cosweep.web import config
from tests.support.needs import ROOT

PAGE = (ROOT / "docs" / "operating.md").read_text("utf-8")


def test_every_limit_is_listed_with_its_default_and_whether_load_tests_lift_it():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\| `COSWEEP_(\w+)`( †)? \| (\d+) \|", page, re.MULTILINE)
    listed = {name.lower(): (int(default), bool(mark)) for name, mark, default in rows}
    lifted = dataclasses.asdict(Limits().for_load_tests())
    defaults = dataclasses.asdict(Limits())
    assert listed == {
        name: (value, lifted[name] in (0, math.inf)) for name, value in defaults.items()
    }


def test_every_option_and_every_other_variable_is_listed():
    options = {f"--{name.replace('_', '-')}" for name in inspect.signature(serve).parameters}
    assert set(re.findall(r"^\| `(--[\w-]+)`", PAGE, re.MULTILINE)) == options
    variables = set(re.findall(r"COSWEEP_\w+", inspect.getsource(config)))
    assert set(re.findall(r"^\| \| `(COSWEEP_\w+)`", PAGE, re.MULTILINE)) == variables


def test_every_metric_is_listed_with_its_kind():
    families = metrics.start().collect()
    kinds = {each.name: each.type for each in families if each.name.startswith("cosweep_")}
    # The text format shows an info as a gauge, with this ending.
    kinds["cosweep_build_info"] = kinds.pop("cosweep_build").replace("info", "gauge")
    assert (
        dict(re.findall(r"^\| `(cosweep_\w+?)(?:_total)?` \| (\w+)", PAGE, re.MULTILINE)) == kinds
    )


def test_the_example_urls_are_read_as_their_shapes():
    page = (ROOT / "docs" / "redis.md").read_text("utf-8")
    shapes = [parse_url(url).shape for url in re.findall(r"`((?:redis|unix)\S*://\S+)`", page)]
    assert shapes == ["single", "single", "sentinel", "cluster"]
