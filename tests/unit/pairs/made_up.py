"""Made-up pairs from systems whose true ratings are known."""

import pytest

from judgewise.stats import posterior

HEAD = "id,model_a,model_b,human,judge"
TRUE = {"ash": 1200, "birch": 1050, "cedar": 950, "dogwood": 800}
OTHER = {"A": "B", "B": "A"}


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    """Posterior draws take most of a check's time, and no test here turns on them."""
    draw = posterior.gamma_series
    monkeypatch.setattr(
        posterior, "gamma_series", lambda shapes, random, draws: draw(shapes, random, 50)
    )


def pairs(random, count, ratings=TRUE, errs=0.1):
    """Each pair's two systems, its label and the verdict."""
    made = []
    for _ in range(count):
        a, b = random.sample(sorted(ratings), 2)
        won = "A" if random.random() < 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) else "B"
        made.append((a, b, won, OTHER[won] if random.random() < errs else won))
    return made


def partly(made, labels):
    return [(a, b, won * (n < labels), said) for n, (a, b, won, said) in enumerate(made)]


def as_csv(made, head=HEAD):
    return "\n".join([head, *(",".join([f"r{n}", *row]) for n, row in enumerate(made))])
