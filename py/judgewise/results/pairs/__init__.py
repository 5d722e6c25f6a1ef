"""What pairs say of the systems, and of the judge's leanings."""
