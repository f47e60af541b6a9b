"""Turns remarks into table rows, whether they come from a file or from a fresh compile."""
