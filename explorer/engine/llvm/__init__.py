"""Compiles source or IR with clang, and tabulates its inlining decisions."""
