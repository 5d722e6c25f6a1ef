"""What releases 1.0 and 1.1 stored, in today's terms. Only the ways in import this."""
