"""Finding and running the real tools."""
