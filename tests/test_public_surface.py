"""Whatever was written against a release keeps working."""

from pathlib import Path

from tests.support.surface import surface

# Printed by `tests.support.surface` on commit 8713c13. A release adds lines; none is ever removed.
RELEASED = Path(__file__).with_name("released_surface.txt")


def test_all_that_was_released_is_still_there():
    released = set(RELEASED.read_text(encoding="utf-8").splitlines())
    assert "cosweep play --keys" in released
    assert sorted(released - surface()) == []
