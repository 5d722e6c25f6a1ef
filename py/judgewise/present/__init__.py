"""Results in words: sentences, charts, suggested fixes and reports."""
