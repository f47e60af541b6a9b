"""Caches results in memory and on disk."""
