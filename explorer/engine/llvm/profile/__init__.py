"""Compiles with a profile, and traces the sample profile loader."""
