"""Analyses as data. `present/` words them."""
