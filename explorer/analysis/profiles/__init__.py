"""Ranks a sample profile's contexts, and runs the preinliner's model on them."""
