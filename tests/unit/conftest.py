"""Settings that keep the unit tests quick, and the same on a busy machine."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from unit.draws import draw_only

settings.register_profile(
    "untimed", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("untimed")


def pytest_collection_finish():
    # None of what has been imported will become garbage, so later collections can skip it.
    gc.freeze()


@pytest.fixture(autouse=True)
def _few_draws(request, monkeypatch):
    if not request.node.get_closest_marker("all_draws"):
        draw_only(monkeypatch, tables=200, rates=400)
