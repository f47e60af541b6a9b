"""Turns remarks into table rows, whether they were recorded or just made."""
