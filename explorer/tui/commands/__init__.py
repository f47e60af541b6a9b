"""The table of keys, and the commands that act on the whole app."""
