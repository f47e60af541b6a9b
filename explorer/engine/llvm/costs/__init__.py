"""Breaks an inline cost down with LLVM's cost printer."""
