"""Lists the translation units that the user's inputs stand for."""
