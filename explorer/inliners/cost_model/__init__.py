"""LLVM's ordinary, cost-based inliner: its thresholds and its reasons."""
