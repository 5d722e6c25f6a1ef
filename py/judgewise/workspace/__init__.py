"""A workspace that the page saved, for the command. `js/workspace/` writes the format."""
