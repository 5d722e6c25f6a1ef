"""Ratings and leanings in words."""
