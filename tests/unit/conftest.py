"""Settings that keep the unit tests quick, and the same on a busy machine."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from judgewise.results.systems import comparing
from judgewise.stats import posterior, sampling

settings.register_profile(
    "untimed", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("untimed")


def pytest_collection_finish():
    # None of what has been imported will become garbage, so later collections can skip it.
    gc.freeze()


@pytest.fixture(autouse=True)
def _few_draws(request, monkeypatch):
    """Posterior draws take half of a small check's time."""
    if not request.node.get_closest_marker("all_draws"):
        monkeypatch.setattr(posterior, "_VARIATES", 1)
        monkeypatch.setattr(posterior, "FEWEST_DRAWS", 200)
        monkeypatch.setattr(sampling.stratified_pass_rate, "__defaults__", (400,))
        for name in ("DRAWS", "FEWEST_DRAWS"):
            monkeypatch.setattr(comparing, name, 400)
