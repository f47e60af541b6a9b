"""Readers of optimisation remarks: YAML, bitstream and printed."""
