"""What `/metrics` shows, and to whom."""

import re
from importlib.metadata import version

from cosweep.runtime.metrics import DROP_REASONS


async def test_drops_and_refusals_have_their_series_from_the_start(limited_process):
    text = (await (await limited_process()).http.get("/metrics")).text
    drops = re.findall(r'^cosweep_drops_total\{reason="(\w+)"\} 0.0$', text, re.MULTILINE)
    refusals = re.findall(r'^cosweep_refusals_total\{code="(\w+)"\} 0.0$', text, re.MULTILINE)
    assert sorted(drops) == sorted(DROP_REASONS)
    assert {"bad_message", "stale", "forbidden", "rate_limited", "stunned"} <= set(refusals)


async def test_a_token_guards_the_metrics_and_nothing_else(limited):
    visit = await limited(metrics_token="sesame")

    async def status(authorization):
        reply = await visit.http.get("/metrics", headers={"Authorization": authorization})
        assert ("cosweep_games" in reply.text) == reply.is_success
        return reply.status_code

    wrong = [b"", b"Bearer", b"Bearer sesam", b"Basic sesame", b"Bearer s\xe9same"]
    assert [await status(each) for each in wrong] == [401] * 5
    assert [await status(each) for each in ("Bearer sesame", "bearer sesame")] == [200, 200]
    assert (await visit.http.get("/readyz")).is_success


async def test_the_build_info_names_the_running_version(visit):
    text = (await visit.http.get("/metrics")).text
    assert f'\ncosweep_build_info{{version="{version("cosweep")}"}} 1.0\n' in text
