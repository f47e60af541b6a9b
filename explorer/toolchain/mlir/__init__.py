"""Finds mlir-opt or a dialect's opt tool, and sets its inliner's flags."""
