"""Readers of measured runs: the text of `perf script`, and callgrind's output."""
