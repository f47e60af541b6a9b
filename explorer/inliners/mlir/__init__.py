"""MLIR's inliner, which reports nothing: its decisions are worked out from its IR."""
