"""Inlining remarks in memory, one at a time or as columns."""
