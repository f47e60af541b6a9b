"""Views of thresholds, sweeps and what-if suggestions."""
