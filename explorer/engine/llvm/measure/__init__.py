"""Measures code bytes and stack frames with the code generator."""
