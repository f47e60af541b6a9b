"""The ordinary inliner: its thresholds and its reasons."""
