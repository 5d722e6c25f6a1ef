"""The Section that shows each further result."""
