"""A comparison of systems, as it is shown."""
