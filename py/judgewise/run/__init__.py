"""`judgewise run`: a prompt and some rows, sent to the endpoint that the user names."""
