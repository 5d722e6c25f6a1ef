"""The systems that a judge compares: their true pass rates, and the gaps between them."""
