"""Views of thresholds, sweeps and what-if controls."""
