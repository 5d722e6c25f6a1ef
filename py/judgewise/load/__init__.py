"""A Recipe and its Dataset to a Plan, in which every name has become a column."""
