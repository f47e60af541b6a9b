"""Matches the optimiser's remarks to the call instructions of the IR."""
