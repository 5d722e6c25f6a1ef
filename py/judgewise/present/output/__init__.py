"""The answer as text, Markdown and CSV."""
