import pytest

from judgewise.stats import posterior


@pytest.fixture(autouse=True)
def _few_draws(monkeypatch):
    """Posterior draws take most of a check's time, and no test here turns on their last digit."""
    draw = posterior.gamma_series
    monkeypatch.setattr(
        posterior, "gamma_series", lambda shapes, random, draws: draw(shapes, random, 200)
    )
