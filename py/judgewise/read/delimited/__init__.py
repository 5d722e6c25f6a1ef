"""Text whose cells are divided by a separator."""
