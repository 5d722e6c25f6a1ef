"""Tables to one Dataset, as a Recipe says: items, kept rows, pivots, joins, stacks and row ids."""
