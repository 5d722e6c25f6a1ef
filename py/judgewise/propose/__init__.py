"""All guessing. A proposal fills in what the choices leave open, and says what is in doubt."""
