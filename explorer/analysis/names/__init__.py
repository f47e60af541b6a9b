"""Demangles, shortens and looks up function names."""
