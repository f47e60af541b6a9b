"""Readers of sample profiles, and of the sizes that the preinliner takes."""
