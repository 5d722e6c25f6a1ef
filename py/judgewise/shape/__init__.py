"""Several Tables to one: long format, joins and stacks, and each row's id."""
