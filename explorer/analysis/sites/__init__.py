"""Merges decisions into call sites, and identifies, ranks and selects the sites."""
