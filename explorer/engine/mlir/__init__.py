"""Runs MLIR's inliner and records what it did."""
