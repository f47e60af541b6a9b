"""Turns edits of functions and calls into patches, and checks what a patch does to a build."""
