"""Fewer posterior draws, which take half of a small check's time."""

from judgewise.results.systems import comparing
from judgewise.stats import posterior, sampling


def draw_only(monkeypatch, *, tables, rates):
    monkeypatch.setattr(posterior, "_VARIATES", 1)
    monkeypatch.setattr(posterior, "FEWEST_DRAWS", tables)
    monkeypatch.setattr(sampling.stratified_pass_rate, "__defaults__", (rates,))
    for name in ("DRAWS", "FEWEST_DRAWS"):
        monkeypatch.setattr(comparing, name, rates)
