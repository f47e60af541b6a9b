"""Textual LLVM IR."""
