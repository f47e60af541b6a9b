"""Runs Cargo and rustc, so that they keep the evidence of their inlining."""
