"""Settings that keep the unit tests quick, and the same on a busy machine."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from judgewise.stats import posterior

settings.register_profile(
    "untimed", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("untimed")

# These test what is read, counted and shown. Intervals are tested elsewhere, with all their draws.
_NOT_ABOUT_INTERVALS = {
    *("labelling", "prompt", "propose", "ratings", "read", "shape"),
    *("test_no_row_text.py", "test_workspace.py"),
}


@pytest.fixture(autouse=True)
def _few_draws_where_no_interval_is_tested(request, monkeypatch):
    """Posterior draws take half of a small check's time."""
    if request.path.relative_to(Path(__file__).parent).parts[0] in _NOT_ABOUT_INTERVALS:
        monkeypatch.setattr(posterior, "_VARIATES", 1)
        monkeypatch.setattr(posterior, "FEWEST_DRAWS", 200)
