"""The further analyses, each a result with the Section that shows it."""
